-- What the language model has cost on each local day, whichever process asked it.
CREATE TABLE model_tokens (
    day TEXT PRIMARY KEY,
    tokens INTEGER NOT NULL
);
