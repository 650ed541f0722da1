import re

import pytest

from sandbox import SandboxError
from sandbox.formats.tables import MAX_LINES, read_table
from tests.formats.samples import written


def read(tmp_path, text):
    table = read_table(written(tmp_path / "a.csv", text), lambda names: "x" in names)
    return table.names[:2], table.numbers(0), table.numbers(1)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.5,-2\n3,4.25\n",
        "\ufeffX,Y\r\n1.5,-2\r\n3,4.25",
        "x,y\r1.5,-2\r3,4.25\r",
        "sep=;\nx;y\n1,5;-2\n3;4,25\n",
        "x\ty\n1,5\t−2\n3\t4,25\n",
        '"x","y"\n"1,5","-2"\n"3","4,25"\n',
        "# x , y\n 1.5 , -2\n# a remark\n+3, 425e-2\n",
        "x    y\n1.5  -2\n  3  4.25\n",
        "My lap, in the rain\nx\n2024,12\n,\nx,y,\n\n1.5,-2,\n,,\n3,4.25,\n\n",
        "x,y\n1.5,-2\nx,y\n3,4.25\n",
        "Run,1\nx,y\n1.5,-2\nRun,2,wet\n\ufeffx,y\n3,4.25\n",
        "x,y\n1.5,-2\ny,rpm,x\n4.25,900,3\n",
        "x;y\n1,500;-2,000\n3,000;4,250\n",
        'x,y,note\n1.5,-2,"two\nlines, even"\n3,4.25\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    assert read(tmp_path, text) == (["x", "y"], [1.5, 3], [-2, 4.25])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1.5,-2\n3,4.25", []),
        ("A title\n1,5;-2\n3;4,25", []),
        ("1,5 -2\n3 4,25", []),
        ("East,North\n1.5,-2\n3,4.25", ["east", "north"]),
    ],
)
def test_without_a_known_header_the_table_starts_at_the_numbers(tmp_path, text, names):
    assert read(tmp_path, text) == (names, [1.5, 3], [-2, 4.25])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no table"),
        ("x,y\n\n", "no rows"),
        ("Title\nx,y\n\n1,two", 'line 4: y must be a number, not "two"'),
        ("x,y\n1,2\n#N/A,3", 'line 3: x must be a number, not "#N/A"'),
        ("x,y\n1,nan", "y must be a number"),
        ("x,y\n1,1e999", "y must be a number"),
        ("x,y\n1,1e300", "y must be a number within"),
        ("x,y\n1", "line 2: y must be a number, not empty"),
        ("x,y\n1,5,2,5", "decimal commas need semicolons"),
        ('x,y\n"1,234",0.5', "line 2: x must have a decimal point like the rest"),
        ('x,y\n"1,200",0', "line 2: x must have no thousands separator"),
        ("x;y\n600;0\n1.200;0", "line 3: x must have no thousands separator"),
        ("x;y\n1.234,5;0", "no thousands separator"),
        ('x,y,note\n1,2,"unclosed\n3,4,', "quote"),
        pytest.param("x,y\n" + "1,2\n" * MAX_LINES, "limit of 500,000 lines", id="long"),
    ],
)
def test_a_table_that_cannot_be_read_for_sure_says_why(tmp_path, text, complaint):
    with pytest.raises(SandboxError, match=re.escape(complaint)):
        read(tmp_path, text)


@pytest.mark.parametrize(("encoding", "minus"), [("utf-8", "−"), ("utf-16", "−"), ("cp1252", "-")])
def test_signs_and_degrees_survive_every_usual_encoding(tmp_path, encoding, minus):
    path = tmp_path / "a.csv"
    path.write_text("tag,x,yaw (°)\n" + f"blue,{minus}3.00,{minus}41.52\n" * 60, encoding=encoding)
    table = read_table(path, lambda names: "x" in names)
    assert (table.names[2], set(table.numbers(1))) == ("yaw (°)", {-3})


@pytest.mark.parametrize("rows", [0, 1, 20_000])
@pytest.mark.parametrize(("encoding", "last"), [("utf-8", "−2,é"), ("cp932", "-2,コーナー　進入")])
def test_one_late_cell_that_is_not_ascii_is_read_rightly(tmp_path, rows, encoding, last):
    path = tmp_path / "a.csv"
    path.write_text("x,y,note\n" + "1.5,3,\n" * rows + f"1,{last}\n", encoding=encoding)
    assert read_table(path, lambda names: "x" in names).numbers(1)[-1] == -2
