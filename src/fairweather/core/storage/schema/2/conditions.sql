-- JSON: what the words of a task's weather meant when they were given (see measures/conditions.py).
ALTER TABLE tasks ADD COLUMN condition TEXT;
