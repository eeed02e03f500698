"""Pictures in one line: what they draw, the axes they choose, and what they refuse."""

import io
import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from PIL import Image, ImageColor
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, SVR, OneClassSVM

import kernellab as kl
from kernellab.live import Line, Points, Region, Slider, live
from kernellab.live.axes import ticks
from kernellab.live.canvas import Canvas, frame
from kernellab.live.palette import PALETTE
from livebook.worker.describe import FIGURE_TYPE, for_the_build

pytestmark = pytest.mark.filterwarnings("error")
BLUE, NEGATIVE = (ImageColor.getrgb(PALETTE[name]) for name in ("blue", "negative"))
T = np.linspace(0, 1, 30)
X = np.random.default_rng(0).normal(size=(60, 2))
SIDES = np.where(X[:, 0] + X[:, 1] ** 2 > 1, "out", "in")
THREE = np.array(["a", "b", "c"])[np.digitize(X[:, 0] + X[:, 1] / 2, [-0.5, 0.5])]


def marks(scene, kind):
    return [mark for mark in scene.panels[0].marks if isinstance(mark, kind)]


def number(text):
    """The value of a tick's text."""
    if any(sign in text for sign in "⁰¹²³⁴⁵⁶⁷⁸⁹"):
        text = text.replace("×10", "e") if "×" in text else text.replace("10", "1e", 1)
    return float(text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", " ")) or 0)


def shade_at(scene, point):
    """The colours of the regions that hold the point; a hole is a ring within a ring."""
    return [
        region.color
        for region in marks(scene, Region)
        if sum(
            Path(ring).contains_point(point)
            for ring in np.split(np.column_stack([region.x, region.y]), region.breaks)
        )
        % 2
    ]


@pytest.mark.parametrize(
    "y",
    [0 * T, 0 * T - 7, 1e12 + T, -1e9 - T, 2000 + T / 9, 1e-200 * T, 1e200 * T, 1 + 1e-16 * T, [5]],
    ids=lambda y: f"{y[0]:g} to {y[-1]:g}",
)
def test_axes_hold_any_data_and_their_ticks_tell_the_truth(y):
    scene = kl.plot(y)
    axis = scene.panels[0].y
    assert axis.low < np.min(y) <= np.max(y) < axis.high
    if np.ptp(y) > 1e-15 * np.abs(y).max():
        assert np.ptp(y) > 0.8 * (axis.high - axis.low)

    shown, added = ticks(axis, 8), number(axis.label.removeprefix("y"))
    assert len(shown) >= 3
    for at, text in shown.items():
        assert abs(number(text) - added - at) < 1e-3 * (axis.high - axis.low)
    assert (np.asarray(Canvas().draw(scene))[..., :3] == BLUE).all(axis=2).any()


def test_curves_come_from_columns_frames_and_dicts():
    table = pd.DataFrame({"up": T, "down": -T})
    for scene in (
        kl.plot(T, table),
        kl.plot(T, {"up": T, "down": -T}),
        kl.plot(T, T, -T + 0j, labels=["up", "down"]),
        kl.plot(T, table.to_numpy(), labels=table.columns),
    ):
        found = {line.label: line.y.tolist() for line in marks(scene, Line)}
        assert found == {"up": T.tolist(), "down": (-T).tolist()}
    assert repr(kl.plot(table["up"], table["down"])) == "<scene: down against up>"
    assert len({(k.color, k.dash) for k in kl.plot(np.eye(15)).legend}) == 15
    assert kl.plot(np.eye(16)).legend == []


def test_a_logarithmic_axis_says_what_it_leaves_out():
    scene = kl.plot([1, 0.1, -1e-17, 0.01, 0, 2, 3], logy=True)
    (line,), (lone,) = marks(scene, Line), marks(scene, Points)
    assert (line.x.tolist(), line.breaks, lone.x.tolist()) == ([0, 1, 3, 5, 6], [2, 3], [3])
    assert "2 of 7" in scene.readout


def test_each_class_has_its_own_symbol_and_each_band_its_values():
    labels = np.arange(60) % 20
    symbols = marks(kl.scatter(X, labels), Points)
    assert len({(mark.color, mark.shape) for mark in symbols}) == 20
    assert all((mark.x == X[labels == int(mark.label), 0]).all() for mark in symbols)
    bands = marks(kl.scatter(X, X[:, 1]), Points)
    assert sum(len(band.y) for band in bands) == len(X)
    for band in bands:
        low, high = map(float, band.label.replace("−", "-").split(" to "))
        assert ((low <= band.y) & (band.y <= high)).all()
    assert marks(kl.scatter([1, 2, 3], [6, 4, 5]), Points)[0].y.tolist() == [6, 4, 5]


def test_a_matrix_has_its_first_row_at_the_top():
    canvas = Canvas()
    pixels = np.asarray(canvas.draw(kl.image([[0, 3], [-3, 0]])))
    (box,) = canvas.layout.boxes
    assert pixels[int(box.y0) + 9, int(box.x1) - 9, :3].tolist() == list(BLUE)
    assert pixels[int(box.y1) - 9, int(box.x0) + 9, :3].tolist() == list(NEGATIVE)


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (kl.SVM(kl.Gaussian(1), C=10), SIDES),
        (SVC(), THREE),
        (KNeighborsClassifier(), SIDES == "in"),
        (OneClassSVM(nu=0.3), None),
    ],
    ids=["ours", "three classes", "no decision function", "no labels"],
)
def test_regions_have_the_colour_of_the_predicted_class(model, y):
    table = pd.DataFrame(X, columns=["height", "weight"])
    scene = kl.boundary(model.fit(table, y), table, y)
    assert repr(scene) == "<scene: weight against height>"
    color = {mark.label.replace("−", "-"): mark.color for mark in marks(scene, Points)}
    probes = pd.DataFrame(
        np.random.default_rng(1).uniform(-1.5, 1.5, (50, 2)), columns=table.columns
    )
    wanted = [[color[str(label)]] for label in model.predict(probes)]
    assert [shade_at(scene, point) for point in probes.to_numpy()] == wanted
    if y is not None:
        assert scene.readout.startswith(f"{(model.predict(table) == y).sum()} of these 60")


def test_a_regressor_is_a_curve_or_bands():
    model = kl.KernelRidge(kl.Gaussian(0.3), 0.01).fit(T, T**2)
    (curve,) = marks(kl.boundary(model, T, T**2), Line)
    np.testing.assert_allclose(curve.y, model.predict(curve.x))
    scene = kl.boundary(SVR(kernel="linear", epsilon=1e-3).fit(X, X[:, 0]), X, X[:, 0])
    for band in marks(scene, Points):
        assert shade_at(scene, (band.x.mean(), 0)) == [band.color]


def test_limits_hold_a_picture_still_under_a_slider():
    figure = live(a=Slider(1, 9, 2))(lambda a: kl.plot(a * T, a * T, xlim=(0, 9), ylim=(0, 9)))
    assert frame(figure(a=1)) == frame(figure(a=9))


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: kl.plot(T, T[1:]), "x has 30 values but y 29"),
        (lambda: kl.plot(T, [T, T]), r"y\.T"),
        (lambda: kl.plot([1, np.nan]), "missing value"),
        (lambda: kl.plot([]), "empty"),
        (lambda: kl.plot(T + 1j), "not a real number"),
        (lambda: kl.plot(T, T, "r--"), "no format strings"),
        (lambda: kl.plot(T, color="red"), "no keyword 'color'"),
        (lambda: kl.plot(T, labels=["a", "b"]), "1 curves but 2 labels"),
        (lambda: kl.plot(T, xlim=3), "pair"),
        (lambda: kl.plot(T, ylim=(1, 1)), "must differ"),
        (lambda: kl.plot(-T, logy=True), "positive"),
        (lambda: kl.plot([-1e308, 1e308]), "too large"),
        (lambda: kl.plot(np.zeros(100_001)), "limit is 100,000"),
        (lambda: kl.scatter(np.eye(3)), "X has 3"),
        (lambda: kl.scatter(X, SIDES[1:]), "Lengths differ"),
        (lambda: kl.scatter(X[:2], ["a", None]), "missing label in labels, row 1"),
        (lambda: kl.scatter(X, X[:, 0].astype(str)), "60 classes"),
        (lambda: kl.image(np.zeros((1001, 1000))), "limit is 1,000,000"),
        (lambda: kl.image(np.eye(2), limit=0), "positive"),
        (lambda: kl.boundary(kl.Gaussian(1), X, SIDES), "fitted model"),
        (lambda: kl.boundary(kl.SVM(kl.Linear()), X, SIDES), "fit"),
        (lambda: kl.boundary(KNeighborsClassifier().fit(X, X > 0), X), "one target"),
        (lambda: kl.plot(T).save("picture.gif"), r"\.png, \.svg, \.pdf"),
    ],
)
def test_mistakes_are_named(mistake, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        mistake()


def test_pictures_are_saved_by_suffix_with_their_text_as_text(tmp_path):
    title = r"$\broken{ <b> & $"
    figure = live(a=Slider(-1, 1, 1))(lambda a: kl.image([[a]], title=title))
    for suffix in ("PNG", "svg", "pdf"):
        figure.save(tmp_path / f"one.{suffix}", a=-1)
    picture = Image.open(io.BytesIO((tmp_path / "one.PNG").read_bytes()))
    assert picture.getpixel((picture.width // 2, picture.height // 2))[:3] == NEGATIVE
    assert ElementTree.parse(tmp_path / "one.svg").getroot().tag.endswith("svg")
    assert (tmp_path / "one.pdf").read_bytes().startswith(b"%PDF")


def test_a_bare_scene_shows_itself():
    data, _ = kl.plot(T)._repr_mimebundle_()
    assert set(data) == {"text/plain", "text/html", "image/png"}
    assert data["text/plain"] == "<scene: y against index>"
    scene = kl.plot(T, readout="<i>", title='"><b>')
    assert "&lt;i&gt;" in scene._repr_mimebundle_()[0]["text/html"]
    assert "<b>" not in scene._repr_mimebundle_()[0]["text/html"]
    described = json.loads(json.dumps(for_the_build(scene)[0][FIGURE_TYPE]))
    assert (described["controls"], described["caption"]) == ([], "")
