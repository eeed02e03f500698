"""The system's Firefox, headless, driven by Selenium. Playwright drives only its own."""

import shutil

from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

from tests.drivers.tab import PATIENCE

MISSING = "no Firefox or no geckodriver on PATH: install both"


def find_firefox():
    """The paths of Firefox and of its driver, if both are on PATH."""
    paths = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    return paths if all(paths) else None


def firefox():
    """A new profile, which can look up no host. Named a driver, Selenium downloads none."""
    options = FirefoxOptions()
    options.binary_location, driver = find_firefox()
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    options.timeouts = {"implicit": 1000 * PATIENCE}
    return Firefox(options, FirefoxService(driver))
