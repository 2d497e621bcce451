"""The user's language model, if they have set one. It proposes; it never acts."""
