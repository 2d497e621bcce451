"""Turn the slots of a matched rule into calls. Each gives None if the words are not its own."""
