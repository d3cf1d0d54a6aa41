"""A stock Firefox, driven by Selenium. Playwright drives only its own patched build reliably."""

import shutil
import socket
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support import SETTLED, unavailable

GECKODRIVER_FROM_CI = Path(sys.prefix) / "geckodriver" / "bin"
OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}


@contextmanager
def running_firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    geckodriver = shutil.which("geckodriver") or shutil.which("geckodriver", path=GECKODRIVER_FROM_CI)
    if not (program and geckodriver):
        unavailable("the Firefox tests need Firefox and geckodriver on PATH")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.enable_bidi = True
    options.add_argument("-headless")
    with socket.socket() as dead_end, pytest.MonkeyPatch.context() as patch:
        # All but loopback goes to a proxy that never listens, so Firefox reaches nothing outside.
        dead_end.bind(("127.0.0.1", 0))
        ports = {f"network.proxy.{scheme}_port": dead_end.getsockname()[1] for scheme in ("http", "ssl")}
        for name, value in (OFFLINE | ports).items():
            options.set_preference(name, value)
        # Selenium Manager downloads drivers and sends statistics. It does not run when it is given the driver's path.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
            driver.set_window_size(1440, 1000)
            driver.set_script_timeout(120)
            yield FirefoxTab(driver)


class FirefoxTab:
    def __init__(self, driver):
        self.driver = driver
        self.faults = []
        driver.script.add_javascript_error_handler(lambda error: self.faults.append(error.text))
        driver.script.add_console_message_handler(lambda said: said.level == "error" and self.faults.append(said.text))

    def evaluate(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def settle(self):
        """Waits until nothing has been loading for three looks in a row."""
        self.driver.execute_async_script(
            f"""const done = arguments[0], isSettled = {SETTLED};
            const look = (calm) => (calm === 3 ? done() : setTimeout(() => look(isSettled() ? calm + 1 : 0), 70));
            look(0);"""
        )

    def open(self, address):
        self.driver.get(address)
        self.settle()

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def text(self, selector):
        return " ".join(self.all(selector)[0].text.split())

    def region(self, label):
        """A region of the last map, scrolled into view: see DrawnRegion in assets/types/map.d.ts."""
        script = """(node, label) => {
            node.scrollIntoView({ block: "center", behavior: "instant" });
            return slicewise.map.regions(node)[label];
        }"""
        return self.evaluate(script, self.all("[data-widget=map]")[-1], label)

    def click_region(self, label):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        mouse = ActionBuilder(self.driver, duration=0)
        mouse.pointer_action.move_to_location(*map(round, self.region(label)["point"])).click()
        mouse.perform()
        self.settle()
