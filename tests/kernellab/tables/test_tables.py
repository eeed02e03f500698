"""However a table was saved, ``read_table`` gives its numbers or says where the trouble is."""

import csv
import re
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kernellab as kl

ROWS = "oak,12.5,-3\nelm,0.75,40\noak,8,1.25\nelm,1234.5,6\n"
CLEAN = "tree,girth,lean\n" + ROWS
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
X = [[12.5, -3], [0.75, 40], [8, 1.25], [1234.5, 6]]
Y = ["oak", "elm", "oak", "elm"]


def reordered(*order):
    return "".join(",".join(line.split(",")[j] for j in order) + "\n" for line in CLEAN.split())


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "trees.csv"

    def read(content, label=None):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [array.tolist() for array in kl.read_table(str(path), label)]

    return read


SAME = {
    "clean": CLEAN,
    "German Excel": "\ufeff" + GERMAN.replace("\n", "\r\n"),
    "thousands, German": GERMAN.replace("1234", "1.234"),
    "thousands, French": GERMAN.replace("1234", "1\u202f234"),
    "thousands, Swiss": CLEAN.replace(",", ";").replace("1234", "1'234"),
    "thousands, English": CLEAN.replace("1234.5", '"1,234.5"'),
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', CLEAN),
    "exponent and minus sign": GERMAN.replace("1234,5", "1,2345E+03").replace("-", "−"),
    "sep line": "sep=;\r\n" + GERMAN,
    "sep line, no header": "sep=,\n" + ROWS,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "no header": "\ufeff" + ROWS,
    "no header, German": GERMAN.partition("\n")[2],
    "title": "Bäume, Mai 2024;;\n;;\n" + GERMAN,
    "title with commas": "Trees, by girth, in May\n\n" + CLEAN,
    "details of the export": "Survey\nRows,4\nYear,2024\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n  \n"),
    "empty columns": "".join(f",{line},\n" for line in CLEAN.split()),
    "all quoted": re.sub(r"[^,\n]+", r' "\g<0>"', CLEAN),
    "separators in a name": CLEAN.replace("girth", '"girth; in cm,\nat 1 m"'),
    "label in the middle": reordered(1, 0, 2),
    "label last": reordered(1, 2, 0),
    "label last, no header": reordered(1, 2, 0).partition("\n")[2],
    "spelling": CLEAN.replace("oak", " Oak\xa0", 1).replace("elm", "ELM.", 1),
}


@pytest.mark.parametrize("way", SAME)
def test_ordinary_ways_of_saving_give_the_same_table(read, way):
    assert read(SAME[way]) == [X, Y]


@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=6),
    st.integers(0, 4),
    st.sampled_from([",", ";", "\t"]),
    st.sampled_from([".", ","]),
    st.booleans(),
)
def test_a_number_is_right_or_called_ambiguous(tmp_path_factory, digits, places, sep, mark, gaps):
    values = [n / 10**places for n in digits]
    marks = str.maketrans(".,", ".," if mark == "." else ",.")
    path = tmp_path_factory.mktemp("numbers") / "table.csv"
    with path.open("w", newline="") as file:
        cells = [f"{value:{',' * gaps}.{places}f}".translate(marks) for value in values]
        csv.writer(file, delimiter=sep).writerows(["a", cell, f"0{mark}5"] for cell in cells)
    one_gap = places == 0 and gaps and any(1000 <= abs(n) < 10**6 for n in digits)
    if one_gap and (sep, mark) not in [(",", "."), (";", ",")]:
        with pytest.raises(ValueError, match="which may be"):
            kl.read_table(path)
    else:
        assert kl.read_table(path)[0][:, 0].tolist() == values


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("a,1.234\nb,5.678", 1.234),
        ("a;1,234\nb;5,678", 1.234),
        ("a;1.234\nb;0.678", 1.234),
        ("a;1.234;0,5\nb;678;2", 1234),
        ('a,"1,234",0.5\nb,678,2', 1234),
    ],
)
def test_three_digits_after_a_mark_are_read_as_the_file_shows(read, content, first):
    assert read(content)[0][0][0] == first


def test_labels_that_are_numbers_come_first_or_by_name(read):
    assert read("ill;age;dose\n1;30;0,5\n0;41;2\n1,0;52;3") == [
        [[30, 0.5], [41, 2], [52, 3]],
        [1, 0, 1],
    ]
    assert read("age,Ill \n30,1\n41,-1", "ill") == [[[30], [41]], [1, -1]]


def test_a_named_label_settles_which_row_has_the_names(read):
    assert read("tree,2023,2024\n" + ROWS, "tree") == [X, Y]
    assert read("oak,girth,lean\n" + ROWS, "oak") == [X, Y]


def test_signs_tell_classes_apart_and_composed_accents_do_not(read):
    labels = ["A+", "A-", "None", "e\u0301", "é"]
    assert read("kind,x\n" + "".join(f"{c},1\n" for c in labels))[1] == [*labels[:3], "é", "é"]


REFUSED = [
    (CLEAN.replace("0.75", ""), "Row 3, column 2 (girth) is empty"),
    (CLEAN.replace(",40", ""), "Row 3, column 3 (lean) is empty"),
    ("Trees\n\n" + CLEAN.replace("0.75", "NaN"), "Row 5, column 2 (girth) holds 'NaN'"),
    (CLEAN.replace("0.75", "1e999"), "Row 3, column 2 (girth) holds '1e999'"),
    (CLEAN.replace("0.75", "10²"), "Row 3, column 2 (girth) holds '10²'"),
    (GERMAN.replace("0,75", "07. Nov"), "Row 3, column 2 (girth) holds '07. Nov'"),
    (GERMAN.replace("0,75", "0.75"), "Row 3, column 2 (girth) holds '0.75', but other numbers"),
    (GERMAN.replace("0,75", "6.125"), "Row 3, column 2 (girth) holds '6.125', which may be"),
    ("a;1.234\nb;678", "Row 1, column 2 holds '1.234', which may be 1.234 or 1234"),
    ('a,"1,234"\nb,678', "Row 1, column 2 holds '1,234', which may be"),
    ("a\t1.234\nb\t5.678", "Row 1, column 2 holds '1.234', which may be"),
    ("a;1,234;7.5\nb;5,678;2", "Row 1, column 2 holds '1,234', which may be"),
    ("tree;price\noak;€ 7,50\nelm;€ 3,25", "Row 2, column 2 (price) holds '€ 7,50'"),
    ("ill,dose,age\n1,5 %,30\n0,10 %,41", "Row 2, column 2 (dose) holds '5 %'"),
    (CLEAN.replace("0.75", "0,75"), "Row 3, column 4 holds '40'"),
    (CLEAN.replace("elm", "", 1), "Row 3, column 1 (tree) is empty"),
    (CLEAN.replace("elm", "N/A", 1), "Row 3, column 1 (tree) holds 'N/A'"),
    ("ill,age\n1,30\n0,41\nl,52", "Row 4, column 1 (ill) holds 'l'"),
    (CLEAN.replace("elm", '"elm'), "Row 3, column 1 (tree) holds 'elm,0.75"),
    (CLEAN + '"' + ROWS * 3000, "Row 6 never ends"),
    (CLEAN + "Total,1255.75,44.25", "Row 6, column 1 (tree) holds 'Total'"),
    (CLEAN + "\n" + CLEAN, "Row 7, column 2 (girth) holds 'girth'"),
    (ROWS + "\n" + CLEAN, "Row 6, column 2 holds 'girth'"),
    ("ash,,\n" + ROWS, "Row 1, column 2 is empty"),
    ("ash,n/a,n/a\n" + ROWS, "Row 1, column 2 holds 'n/a'"),
    ("oak,big,small\n" + ROWS, "Row 1, column 1 holds the label 'oak'"),
    ("tree,2023,2024\n" + ROWS, "pass label='tree'"),
    ("0,1,2\n1,0.5,7\n0,2.5,3", "pass label='0'"),
    (",tree,girth\n0,oak,2\n1,elm,3", "Row 1, column 1 is empty"),
    ("tree,girth,soil\noak,2,wet\nelm,3,dry", "Row 2, column 3 (soil) holds 'wet'"),
    ("tree,girth,lean\n", "no data"),
    ("oak 1 2\nelm 3 4", "commas, semicolons or tabs"),
    ("", "holds no table"),
    (GERMAN.replace("girth", "Größe").encode("cp1252"), "not saved as UTF-8 text. In Excel"),
    (CLEAN.encode("utf-16"), "not saved as UTF-8 text. In Excel"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "is a workbook"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_what_is_missing_or_ambiguous_is_pointed_at(read, content, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        read(content)


def test_a_label_must_name_one_column(read):
    for label in ("kind", "oak"):
        with pytest.raises(ValueError, match="they are 'tree', 'girth', 'lean'"):
            read(CLEAN, label)
    with pytest.raises(ValueError, match="no row of names"):
        read(ROWS, "tree")
    with pytest.raises(TypeError, match="a column's name"):
        read(CLEAN, 0)


def test_a_workbook_is_told_how_to_save_itself(tmp_path):
    with zipfile.ZipFile(tmp_path / "trees.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(ValueError, match=r'trees\.xlsx is a workbook.*Save As.*"CSV UTF-8"'):
        kl.read_table(tmp_path / "trees.xlsx")


def test_a_class_of_one_row_is_read_and_pointed_at(read):
    with pytest.warns(UserWarning, match=r"Row 10, column 1 \(tree\) holds 'oka'") as caught:
        assert read(CLEAN + ROWS + "oka,1,2")[1] == [*Y, *Y, "oka"]
    assert caught[0].filename == __file__


def test_a_column_that_does_not_look_like_classes_must_be_named(read):
    measured = "age,ill\n" + "".join(f"{30 + i},{i % 2}\n" for i in range(8))
    with pytest.raises(ValueError, match=r"taken from column 1 \(age\).*label="):
        read(measured)
    with pytest.raises(ValueError, match=r"taken from column 3 \(note\)"):
        read(measured.replace("\n", ",seen\n").replace("seen", "note", 1))
    with pytest.raises(ValueError, match="Add a row of names"):
        read(measured.partition("\n")[2])
    np.testing.assert_array_equal(read(measured, "age")[1], np.arange(30, 38))
