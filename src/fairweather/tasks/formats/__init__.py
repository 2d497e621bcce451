"""Reading and writing the files of other to-do programs."""
