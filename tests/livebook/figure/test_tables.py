"""The tables of plotted values, made in Node by the page's scripts, against Python's numbers."""

import re
from contextlib import closing

import numpy as np
import pytest

import kernellab as kl
from kernellab.figures import registry
from kernellab.figures.boundary import classes
from kernellab.live import Axis, Bars, Field, Line, Panel, Points, Scene, Text, band, segments
from livebook.figure.thinning import thinned
from livebook.site import node
from livebook.worker.describe import packed

pytestmark = pytest.mark.slow
FIGURES = registry()
SCRIPT = """
import { LONG, PanelTables, SHORT } from "./kernellab/live/values/tables.js";
import { unpack } from "./livebook/static/figure/numbers.js";
const answer = (scene, long) =>
  scene.panels.map((panel) => new PanelTables(panel, scene, unpack, long ? LONG : SHORT));
"""
UNIT = Axis("x", 0, 1)


@pytest.fixture(scope="module")
def read():
    """A scene's panels as facts and tables, which must be the same from a frame as from Python."""
    node.install()
    with closing(node.Dialogue(SCRIPT)) as page:

        def read(scene, long=False):
            exact = page.ask(packed(scene), long)
            assert page.ask(thinned(packed(scene)), long) == exact
            return exact

        yield read


def number(text):
    """Its value, and half of its last digit; or NaN, if it is words."""
    if not (found := re.fullmatch(r"-?\d+(?:\.(\d+))?(?:e(-?\d+))?", text.replace("−", "-"))):
        return np.nan, np.nan
    return float(found[0]), 0.5000001 * 10.0 ** (int(found[2] or 0) - len(found[1] or ""))


def table(panel, caption):
    (found,) = (table for table in panel["tables"] if table["caption"].startswith(caption))
    return found


@pytest.mark.parametrize("name", FIGURES)
def test_every_digit_in_the_book_s_tables_is_python_s(read, name):
    scene = FIGURES[name]()
    for panel, told in zip(scene.panels, read(scene), strict=True):
        assert told["tables"] or told["facts"][1:], panel.title
        marks = [mark for mark in panel.marks if not isinstance(mark, Field)]
        x, y = (np.concatenate([[], *(getattr(m, side) for m in marks)]) for side in "xy")
        for listed in (t for t in told["tables"] if t["head"][0] == (panel.x.label or "across")):
            wide = len(listed["head"]) if "curves:" in listed["caption"] else 2
            for first, *others in listed["rows"]:
                for (u, du), (v, dv) in ((number(first), number(c)) for c in others[: wide - 1]):
                    if not np.isnan(u + v) and "squeezed" not in panel.y.label:
                        du, dv = max(du, 5e-3 * u * panel.x.log), max(dv, 5e-3 * v * panel.y.log)
                        assert ((abs(x - u) <= du) & (abs(y - v) <= dv)).any(), (listed, u, v)


def test_a_listener_finds_a_spectrum_s_least_value(read):
    """The box's spectrum is sin(ω)/ω of its peak, which is least where tan ω = ω."""
    facts = " ".join(read(FIGURES["fourier.profile_and_spectrum"]())[1]["facts"])
    least, omega = re.search(r"spectrum \(blue line\): least (\S+), at ω = (\S+);", facts).groups()
    assert (least, float(omega)) == ("−0.2172", pytest.approx(4.493, abs=0.04))


def test_a_listener_finds_the_support_vectors(read):
    X, y = [[0, 0], [1, 1], [3, 3], [4, 4.5]], np.array([-1, -1, 1, 1])
    support = kl.SVM(kl.Linear(), C=100).fit(X, y).support_
    axis = Axis("u", -1, 5)
    (panel,) = read(Scene([Panel(classes(np.array(X), y, support), axis, Axis("v", -1, 5))]))
    assert [fact for fact in panel["facts"] if fact.startswith("support")] == [
        "support vectors of class +1 (filled blue circle): u = 3, v = 3.",
        "support vectors of class −1 (filled orange triangle): u = 1, v = 1.",
    ]


def test_a_sample_says_so_and_keeps_the_ends_and_a_narrow_peak(read):
    x = np.linspace(0, 1, 501)
    scene = Scene([Panel([Line(x, 0.9 * (x == x[137]) + x / 10, label="f")], UNIT, UNIT)])
    (short,), (whole,) = read(scene), read(scene, long=True)
    rows = short["tables"][0]["rows"]
    assert f"a sample of {len(rows)} rows of 501" in short["tables"][0]["caption"]
    assert (rows[0], rows[-1], len(rows) < 20) == (["0", "0"], ["1", "0.1"], True)
    assert ["0.274", "0.9274"] in rows
    assert "all 501 rows" in whole["tables"][0]["caption"]


def test_a_small_matrix_is_whole_and_a_large_one_keeps_its_extremes(read):
    (small,) = read(kl.image([[1, -0.126], [0.3, 0], [0.5, 2]], limit=1))
    rows = [["0", "1", "−0.13"], ["1", "0.3", "0"], ["2", "0.5", "above 1"]]
    assert table(small, "entry: 3 rows by 2 columns")["rows"] == rows
    K = np.zeros((90, 90))
    K[13, 77], K[50, 4] = 1, -0.5
    (large,) = read(kl.image(K))
    assert (
        "entry: least −0.5, at row 50, column 4; greatest 1, at row 13, column 77."
        in (large["facts"])
    )
    sample = table(large, "entry: a sample")
    assert {row[0]: row for row in sample["rows"]}["13"][sample["head"].index("77")] == "1"


@pytest.mark.parametrize(
    ("axis", "heights", "said"),
    [
        (Axis("y", 0, 1), [-3, 0.123449, 1e300], ["below 0", "0.1234", "above 1"]),
        (Axis("y", 2030, 1960), [1990.014, 1990.016, 2020], ["1990.01", "1990.02", "2020"]),
        (Axis("y", 1e-9, 1, log=True), [0, 3.456e-7, 0.9996], ["below 1e−9", "3.46e−7", "1"]),
        (Axis("y", 0, 5, ticks={1: "cat", 4: "≥ 4"}), [1, 2.5, 4], ["cat", "2.5", "≥ 4"]),
        (
            Axis("y", 0, 3, ticks={0: "0", 1: "10", 2: "100"}),
            [0, 1.5, 2.5],
            ["0", "between 10 and 100", "above 100"],
        ),
    ],
)
def test_a_value_is_what_the_axis_shows(read, axis, heights, said):
    (panel,) = read(Scene([Panel([Bars([0, 0.5, 1], heights)], UNIT, axis)]))
    assert [row[1] for row in panel["tables"][0]["rows"]] == said


def test_series_go_by_their_names_and_points_by_the_text_on_them(read):
    marks = [
        band([0, 1], [0.1, 0.2], [0.6, 0.9], label="± 2 sd"),
        Points([0.2, 0.8], 0.5, label="key", name="vertices"),
        segments([0.2, 0.8], 0.5, [0.8, 0.2], 0.5, label="edges"),
        *[Text(x, 0.5, text=text) for x, text in [(0.2, "a"), (0.8, "b")]],
        Line([0, 0.5, 1], [0, 1, 0], name=None),
    ]
    (panel,) = read(Scene([Panel(marks, UNIT, Axis("y", 0, 1))]))
    edges, vertices, strokes = panel["tables"]
    assert edges["head"] == ["x", "± 2 sd, lower edge", "± 2 sd, upper edge"]
    assert edges["rows"] == [["0", "0.1", "0.6"], ["1", "0.2", "0.9"]]
    assert vertices["caption"] == "vertices (filled blue circles): all 2 rows"
    assert vertices["rows"] == [["a", "0.2", "0.5"], ["b", "0.8", "0.5"]]
    assert strokes["rows"] == [["a", "b"], ["b", "a"]]


def facts(read, name, panel, **settings):
    return read(FIGURES[name](**settings))[panel]["facts"][1:]


def test_a_row_of_points_has_no_height(read):
    witness = read(FIGURES["dependence.energy_of_powers"]())[0]
    assert "P (filled blue circles): 5 points in a row; x from −1 to 1." in witness["facts"]
    assert table(witness, "P (")["rows"] == [["−1"], ["−0.5"], ["0"], ["0.5"], ["1"]]


def test_what_is_off_the_scale_is_neither_level_nor_greatest_in_one_place(read):
    marks = [Field([[2, 3], [0, 0.5]], (0, 1), (0, 1)), Line([0, 0.5, 1], [2, 3, 4], name="f")]
    (panel,) = read(Scene([Panel(marks, UNIT, Axis("y", 0, 1))]))
    assert panel["facts"][1].endswith("greatest above 1, first at y 0.25, x 0.25.")
    assert panel["facts"][2] == "f (blue line): always above 1, for x from 0 to 1."


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("dependence.hsic_ring", {"shape": "line"}),
        ("unlabelled.mmd_witness_and_test", {"s": 0.98, "m": 150, "sigma": 0.2}),
    ],
)
def test_a_statistic_held_at_the_edge_is_not_given_as_12(read, name, settings):
    assert " ≥ 12, for " in facts(read, name, -1, **settings)[-1]


def test_a_boundary_is_not_read_as_a_probability(read):
    """η is ½ along v = sin u."""
    boundary = facts(read, "losses.hinge_and_logistic", 0)[0]
    assert boundary == "the true η = ½ (grey line): u from −3 to 3, and v from −1 to 1."


def test_the_hard_margin_s_points_go_by_their_numbers(read):
    plane, bars = read(FIGURES["margins.hard_margin"]())
    five = "point 5, a support vector of class −1 (filled orange triangle): u = 0, v = −1."
    assert five in plane["facts"]
    assert not [t for t in plane["tables"] + bars["tables"] if t["head"][0] == "text"]


def test_a_slanting_line_is_given_where_it_leaves_the_panel(read):
    """The widest band is centred on 2u + v = 1."""
    best = "best line (solid line): straight from u = 2.25, v = −3.5 to u = −1.25, v = 3.5."
    assert best in facts(read, "margins.margin_by_hand", 0, answer="shown")


@pytest.mark.parametrize(
    ("name", "panel", "start"),
    [
        ("losses.one_class", 1, "other support vector (blue bars): 11 bars"),  # 26, less 15
        ("losses.newton_steps", 0, "earlier steps (hollow circle): value t = 2.5,"),
        ("unlabelled.kernel_pca_rings", 2, "the others (grey bars): 5 bars"),
        ("ridge.ridge_fit", 0, "simulated data (filled circles): 14 points"),
        ("dependence.three_points", 0, "Φ(x) (filled circle): across = 0, up = 0.707"),
    ],
)
def test_a_series_holds_only_what_its_name_says(read, name, panel, start):
    assert any(fact.startswith(start) for fact in facts(read, name, panel))


def test_no_height_of_a_raised_curve_is_given_as_a_kernel_s_value(read):
    places = [f"x{i} (filled circle): x = {x}." for i, x in zip("₁₂₃", (1, 2, 3), strict=True)]
    assert facts(read, "counterexample.three_points", 0) == places
