"""Tagging on a real Ray cluster of two nodes, on loopback. It needs the extra "ray"."""

import importlib.util
import os
import signal
import subprocess
import sys
import threading

import pytest

from kinner.app.bulk import batches
from kinner.app.bulk.cluster import offline_head
from kinner.app.bulk.tagging import tag_files
from kinner.core.messages import UserError
from kinner.core.tagging.encoder import encoder_files
from kinner.core.tagging.encoder.features import Encoder
from kinner.core.tagging.training import Lesson, train
from kinner.core.values import Sample

needs_ray = pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="Ray is not installed")


@pytest.fixture
def cluster(tmp_path_factory):
    with offline_head(tmp_path_factory.mktemp("ray")):
        from ray.cluster_utils import Cluster

        node = {"num_cpus": 1, "object_store_memory": 200 * 2**20}
        started = Cluster(True, head_node_args=node | {"include_dashboard": False})
        try:
            started.add_node(**node)
            yield started
        finally:
            started.shutdown()


def tagging_workers(cluster):
    """The process ids of the workers that are in the middle of a batch, for each node."""
    import psutil

    raylets = [node.all_processes["raylet"][0].process.pid for node in cluster.list_all_nodes()]
    children = [psutil.Process(raylet).children() for raylet in raylets]
    return [[it.pid for it in some if "_tag_row" in str(it.cmdline())] for some in children]


@needs_ray
def test_two_nodes_give_one_processs_output_though_a_worker_is_killed(
    tagger, cluster, pile, tmp_path, monkeypatch
):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 2000)
    source, killed, over = pile(160), [], threading.Event()  # 40 batches: two rounds

    def kill_one_when_both_nodes_work():
        while not killed and not over.wait(0.2):
            if all(workers := tagging_workers(cluster)):
                killed.append(workers[1][0])
                os.kill(killed[0], signal.SIGKILL)

    threading.Thread(target=kill_one_when_both_nodes_work, daemon=True).start()
    tag_files(tagger, [source], tmp_path / "ray.jsonl", ray=cluster.address)
    over.set()
    tag_files(tagger, [source], tmp_path / "one.jsonl")
    assert killed
    assert (tmp_path / "ray.jsonl").read_bytes() == (tmp_path / "one.jsonl").read_bytes()


@needs_ray
def test_a_worker_without_the_encoder_says_so(cluster, tiny_encoder, journeys, pile, tmp_path):
    labels = ("人名", "地点")
    own = [Sample(it.text, it.spans, frozenset(labels)) for it in journeys(0, 10)]
    encoder = Encoder(encoder_files.EncoderFiles("not/installed", tiny_encoder))
    tagger = train(Lesson(labels, own, encoder=encoder))
    with pytest.raises(UserError, match=r"On a Ray worker: .*not/installed"):
        tag_files(tagger, [pile(1)], tmp_path / "out.jsonl", ray=cluster.address)


@needs_ray
def test_the_command_starts_a_cluster_of_its_own(tagger, model, pile, tmp_path):
    source, out = pile(3), tmp_path / "ray.jsonl"
    command = [sys.executable, "-m", "kinner.cli", "tag", model, source, "-o", out, "--ray"]
    assert subprocess.check_output(command).startswith(b"Found")
    tag_files(tagger, [source], tmp_path / "one.jsonl")
    assert out.read_bytes() == (tmp_path / "one.jsonl").read_bytes()


def test_without_ray_the_extra_is_named(tagger, pile, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.setitem(sys.modules, "ray.data", None)
    with pytest.raises(UserError, match="extra “ray”"):
        tag_files(tagger, [pile(1)], tmp_path / "out.jsonl", ray="local")
