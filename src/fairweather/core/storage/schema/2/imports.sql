-- Which file gave which tasks, so that the same line in another file is another task.
CREATE TABLE imported_files (
    name TEXT NOT NULL,
    digest TEXT NOT NULL,
    first_task INTEGER NOT NULL,
    last_task INTEGER NOT NULL
);
