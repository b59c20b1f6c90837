"""The pytest plugin, beyond what its example shows."""

from pathlib import Path

import pytest
from shardlab import Shardlab

HERE = Path(__file__).parent


def test_the_docs_show_the_example_that_runs():
    page = (HERE / "../../docs/python-and-node.md").read_text()
    assert (HERE / "test_example.py").read_text() in page


def test_an_unknown_checkpoint_is_named(shardlab):
    with pytest.raises(RuntimeError, match=r"checkpoint \[a/b\] is missing"):
        shardlab.restore("a/b")


def test_a_server_that_cannot_start_says_so():
    with pytest.raises(RuntimeError, match="ended with status 2"):
        Shardlab("no-such-engine")
