"""`fairweather completion SHELL`: the script for that shell, which asks us back for words."""

from argparse import ArgumentParser, Namespace

from fairweather.core.context import Wiring
from fairweather.core.storage.backups import backups_of
from fairweather.interfaces.commands.loading import Command, load_command
from fairweather.interfaces.commands.table import COMMANDS
from fairweather.interfaces.terminal.completion import next_words

OPTIONS = ("--json", "--demo", "--help", "--version")
SCRIPTS = {
    "bash": """\
_fairweather() {
    local word
    COMPREPLY=()
    while IFS= read -r word; do
        COMPREPLY+=("$(printf %q "$word")")
    done < <("$1" completion bash "--line=${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -o default -F _fairweather fairweather fw""",
    "zsh": """\
_fairweather() {
    local -a found
    found=(${(f)"$($words[1] completion zsh "--line=${words[1,CURRENT]}" 2>/dev/null)"})
    compadd -a found || _files
}
compdef _fairweather fairweather fw""",
    "fish": """\
for name in fairweather fw
    complete -c $name -f -a "($name completion fish --line=(commandline -cp) 2>/dev/null)"
    complete -c $name -F -n "__fish_seen_subcommand_from import extract"
end""",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=list(SCRIPTS))
    parser.add_argument("--line", help="list the words that could end this command line")


def run(wiring: Wiring, options: Namespace) -> int:
    if options.line is None:
        print(SCRIPTS[options.shell])
        return 0
    *typed, partial = options.line.split(" ")
    before = [word for word in typed[1:] if word and word not in OPTIONS]
    for word in _words(wiring, before, partial):
        if word.lower().startswith(partial.lower()):
            print(word)
    return 0


def _words(wiring: Wiring, before: list[str], partial: str) -> list[str]:
    if not before:
        return (
            [*OPTIONS] if partial.startswith("-") else [*COMMANDS, *next_words(wiring, [], partial)]
        )
    if before[0] not in COMMANDS:
        return next_words(wiring, before, partial)
    if before == ["restore"] and not partial.startswith("-"):
        return ["latest", *(copy.stem for copy in backups_of(wiring.folders.database_file))]
    if before[0] == "config" and before[1:] in (["get"], ["set"], ["unset"]):
        return [setting.name for setting in wiring.registry.settings()]
    command = COMMAND if before[0] == COMMAND.name else load_command(before[0])
    arguments = command.parser()._actions
    if partial.startswith("-"):
        return [option for argument in arguments for option in argument.option_strings]
    taking = [each for each in arguments if before[-1] in each.option_strings] or [
        each for each in arguments if not each.option_strings and len(before) == 1
    ]
    return [str(choice) for argument in taking for choice in argument.choices or ()]


COMMAND = Command("completion", add_arguments, run)
