"""A pytest plugin that runs Shardlab, and undoes what each test does to it.

Copy this file beside your conftest.py, and add `pytest_plugins = ["shardlab"]` there.
"""

import json
import os
import subprocess
import urllib.error
import urllib.parse
import urllib.request

import pytest


class Shardlab:
    """A `shardlab serve` of its own, on a free port of 127.0.0.1."""

    def __init__(self, engine="es7"):
        command = os.environ.get("SHARDLAB", "shardlab")
        options = ["serve", "--port", "0", "--engine", engine, "--format", "json"]
        # A test run is over before the JVM's optimising compiler has repaid its time.
        java = "-XX:TieredStopAtLevel=1 " + os.environ.get("SHARDLAB_JAVA_OPTIONS", "")
        environment = {**os.environ, "SHARDLAB_JAVA_OPTIONS": java}
        self._process = subprocess.Popen([command, *options], stdout=subprocess.PIPE, env=environment)
        greeting = self._process.stdout.readline()
        if not greeting:
            self._process.stdout.close()
            raise RuntimeError(f"shardlab serve ended with status {self._process.wait()}")
        self.url = json.loads(greeting)["url"]

    def save(self, name):
        """Saves all that the cluster holds, after a refresh."""
        self._send("PUT", name, "")

    def restore(self, name):
        """Returns to what was saved under this name."""
        self._send("POST", name, "/_restore")

    def stop(self):
        self._process.terminate()
        self._process.communicate()

    def _send(self, method, name, action):
        url = f"{self.url}/_shardlab/checkpoint/{urllib.parse.quote(name, safe='')}{action}"
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            without_proxy.open(urllib.request.Request(url, method=method)).close()
        except urllib.error.HTTPError as error:
            raise RuntimeError(json.load(error)["error"]["reason"]) from None


def pytest_addoption(parser):
    parser.addini("shardlab_engine", "es7, es8, es9, os2 or os3", default="es7")


@pytest.fixture(scope="session")
def shardlab_server(pytestconfig):
    """The server, for fixtures that load data. What they write stays."""
    server = Shardlab(pytestconfig.getini("shardlab_engine"))
    yield server
    server.stop()


@pytest.fixture
def shardlab(shardlab_server):
    """The same server, for a test. What the test writes is undone."""
    shardlab_server.save("before-test")
    yield shardlab_server
    shardlab_server.restore("before-test")
