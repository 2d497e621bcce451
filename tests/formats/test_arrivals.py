import pytest

from tests.support.users import stored_titles


def imported(folder, name, *titles):
    text = "".join(f"- [ ] {title}\n" if name.endswith("md") else f"{title}\n" for title in titles)
    return folder.read(name, text).data["imported"]


@pytest.mark.parametrize("kind", ["md", "txt"])
def test_the_same_line_in_another_file_is_another_task(here, kind):
    names = [f"{city}.{kind}" for city in ("paris", "rome", "paris", "rome", "oslo")]
    assert [imported(here, name, "pack") for name in names] == [1, 1, 0, 0, 1]
    assert imported(here, f"rome.{kind}", "pack", "book") == 1


def test_a_finished_task_comes_again_on_a_new_list_and_not_from_the_same_file(here):
    assert imported(here, "shopping.md", "milk", "tea") == 2
    here.user.say("complete milk")
    assert imported(here, "shopping.md", "milk", "tea") == 0
    assert imported(here, "shopping.md", "milk", "tea", "eggs") == 2
    assert imported(here, "shopping.md", "milk", "tea", "eggs", "jam") == 1
    assert sorted(stored_titles(here.user)) == ["eggs", "jam", "milk", "milk", "tea"]


def test_a_file_that_format_1_imported_is_known_by_most_of_its_lines(here):
    imported(here, "paris.md", "pack", "book", "pay")
    with here.user.context() as ctx:
        ctx.db.execute("DELETE FROM imported_files")
    assert imported(here, "paris.md", "pack", "book", "pay", "go") == 1
    assert imported(here, "rome.md", "pack", "swim") == 2


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_until_it_is_named(fw, tmp_path, encoding):
    (file := tmp_path / "list.csv").write_text("title,notes\ncafé,£5\n", encoding)
    refusal = fw("import", file)
    assert (refusal.returncode, "--encoding" in refusal.stderr) == (1, True)
    assert "not an encoding" in fw("import", file, "--encoding", "klingon").stderr
    assert fw("import", file, "--encoding", encoding).returncode == 0
    assert [(t["title"], t["notes"]) for t in fw.json("view")["data"]["tasks"]] == [("café", "£5")]
