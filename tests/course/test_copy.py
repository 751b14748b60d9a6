import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lessons_lib.course import cli, launch
from lessons_lib.course.errors import CourseError
from lessons_lib.course.handout import as_handout
from lessons_lib.course.lesson_files import COURSE_DATA
from lessons_lib.course.notebook_files import chosen_notebooks, read_notebook, sources, tags
from lessons_lib.course.refresh import refresh
from lessons_lib.files import course_folder
from tests.course.classes import write


def test_a_copy_has_every_notebook_and_the_data_and_never_overwrites(tmp_path, capsys):
    (tmp_path / "04_slabs.ipynb").write_text("my work")
    (tmp_path / "data/levels").mkdir(parents=True)
    (tmp_path / "data/levels/first.txt").write_text("my level")
    assert cli.main(["copy", str(tmp_path)]) == 0
    assert "1 there already" in capsys.readouterr().out
    for path in chosen_notebooks():
        assert (tmp_path / path.name).read_bytes() == (
            b"my work" if "slabs" in path.name else path.read_bytes()
        )
    assert (tmp_path / "data/levels/first.txt").read_text() == "my level"
    assert (tmp_path / "data/maps/maze.txt").is_file()


def test_a_handout_has_all_the_code_and_hints_and_no_solutions_and_runs(tmp_path):
    assert cli.main(["copy", "--handout", str(tmp_path)]) == 0
    for path in chosen_notebooks():
        lesson, handout = read_notebook(path), read_notebook(tmp_path / path.name)
        assert sources(handout, "code") == sources(lesson, "code")
        assert sum("hint" in tags(it) for it in handout.cells) == sum(
            "hint" in tags(it) for it in lesson.cells
        )
        prose = "".join(sources(handout, "markdown"))
        assert "<summary>Solution" not in prose
        assert "<summary>For the teacher" not in prose
    refresh(tmp_path / "00_start_here.ipynb")


def test_a_handout_beside_solutions_fails_but_still_adds_its_lessons(tmp_path, capsys):
    cli.main(["copy", str(tmp_path), "4"])
    assert cli.main(["copy", str(tmp_path), "--handout", "05"]) == 1
    assert "held solutions already, in 04_slabs.ipynb" in capsys.readouterr().err
    assert sorted(path.name[:2] for path in tmp_path.glob("*.ipynb")) == ["04", "05"]


def test_a_handout_that_needs_its_solution_is_refused(tmp_path):
    def lesson(*code):
        solution = new_code_cell("x = 1\ndef area(r): return r", metadata={"tags": ["solution"]})
        nbformat.write(new_notebook(cells=[solution, *map(new_code_cell, code)]), tmp_path / "mine.ipynb")
        return tmp_path / "mine.ipynb"

    with pytest.raises(CourseError, match="it uses area,"):
        as_handout(lesson("area(2)"))
    assert len(as_handout(lesson("def area(x): return x", "area(2)")).cells) == 2


def test_an_unknown_lesson_is_named_and_nothing_is_copied(tmp_path, capsys):
    assert cli.main(["copy", str(tmp_path), "4", "99"]) == 1
    assert "99 is neither" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [[], ["--handout"]])
@pytest.mark.parametrize(
    ("cell", "named"),
    [
        ("open('./data/levels/a b.txt')", True),
        ("Path('data') / 'levels' / 'a b.txt'", True),
        ("os.path.join('data/levels/', 'a b.txt')", True),
        ("LEVELS = 'data/levels'\nopen(f'{LEVELS}/a b.txt')", True),
        (new_markdown_cell('Try `load_level("data/levels/a b.txt")`.'), True),
        (new_markdown_cell("[A level](data/levels/a%20b.txt)"), True),
        ("{'data': '.', '': '/', '..': 'x' * 5000, 'levels': '\\0'}", False),
        ("glob('data/*'), f'data/{name}.csv'  # data/grades.csv", False),
    ],
)
def test_only_what_a_cell_names_goes_and_every_file_is_listed(tmp_path, capsys, options, cell, named):
    own, week = tmp_path / "own", tmp_path / "week"
    (own / "data/levels").mkdir(parents=True)
    for name in "levels/a b.txt", "levels/first.txt", "grades.csv":
        (own / "data" / name).write_text("mine")
    write(own / "guards.ipynb", cell)
    assert cli.main(["copy", str(week), str(own), *options]) == 0
    files = {it.relative_to(week).as_posix(): it.read_bytes() for it in week.rglob("*") if it.is_file()}
    assert [name for name, content in files.items() if content == b"mine"] == ["data/levels/a b.txt"] * named
    said = capsys.readouterr().out
    assert [name for name in files if name not in said] == []
    assert f"stay behind: {3 - named}." in said


def test_a_teachers_file_wins_over_the_courses_if_a_cell_names_it(tmp_path):
    (tmp_path / "data/levels").mkdir(parents=True)
    (tmp_path / "data/levels/first.txt").write_text("my level")
    lesson = write(tmp_path / "mine.ipynb", "open('data/levels/first.txt')")
    assert cli.main(["copy", str(tmp_path / "week"), str(lesson), "4", "--handout"]) == 0
    assert (tmp_path / "week/data/levels/first.txt").read_text() == "my level"


def test_the_list_of_the_courses_data_is_whole():
    data = course_folder("data")
    assert sorted(it.relative_to(data.parent).as_posix() for it in data.rglob("*.*")) == COURSE_DATA


@pytest.mark.parametrize("checkout", [False, True])
def test_an_installed_course_says_whose_lessons_it_copies(tmp_path, monkeypatch, capsys, checkout):
    monkeypatch.setattr(launch, "_in_checkout", lambda _: checkout)
    monkeypatch.setattr(launch.Path, "home", lambda: tmp_path)
    (tmp_path / launch.OWN_FOLDER).mkdir()
    assert cli.main(["copy", str(tmp_path / "week"), "1"]) == 0
    assert ("as installed" in capsys.readouterr().err) != checkout


def test_a_folder_with_notebooks_is_opened_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "_run_lab", (calls := []).extend)
    nbformat.write(new_notebook(), tmp_path / "my lesson.ipynb")
    assert cli.main(["--folder", str(tmp_path)]) == 0
    assert calls[:2] == [
        f"--ServerApp.root_dir={tmp_path}",
        "--LabApp.default_url=/lab/tree/my%20lesson.ipynb",
    ]
    assert len(list(tmp_path.iterdir())) == 1


def test_a_plain_copy_takes_a_damaged_notebook_as_it_is(tmp_path):
    (tmp_path / "mine.ipynb").write_text("{")
    assert cli.main(["copy", str(tmp_path / "week"), str(tmp_path / "mine.ipynb")]) == 0
    assert (tmp_path / "week/mine.ipynb").read_text() == "{"
