"""Chapter 7 classifies a reader's spreadsheet, on the page's Python."""

from tests.drivers.reader import press, run, visit


def test_a_csv_from_a_german_excel_is_classified(browser, site, serve, tmp_path):
    rows = [f"{7 + i % 2 * 5},{i};1.{100 + i};{['Föhre', 'Eiche'][i % 2]}" for i in range(24)]
    lines = ["Bäume im Mai;;", ";;", "Höhe;Lage;Art", *rows]
    (tmp_path / "wald.csv").write_text("\n".join(lines), "utf-8-sig", newline="\r\n")
    with visit(browser, serve(site) + "book/07-svm.html") as page:
        cell = page.locator("div.cell.tag_own-data")
        with page.expect_file_chooser() as chooser:
            press(cell, "Add a data file")
        chooser.value.set_files(tmp_path / "wald.csv")
        page.get_by_text('("wald.csv"').wait_for()
        press(cell, "Edit")
        cell.locator(".cm-content").press("ControlOrMeta+Home")
        page.keyboard.press("Shift+End")
        page.keyboard.type('X, y = kl.read_table("wald.csv")')
        said = run(cell)
        assert "shape (24, 2); classes ['Eiche', 'Föhre'] have [12, 12] rows" in said
        assert "0 wrong among 6 unseen rows" in said
        assert cell.locator("live-figure").count() == 1
        assert page.problems == []
