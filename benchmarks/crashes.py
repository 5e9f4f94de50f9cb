"""Kills Kinner at random moments, and looks at what is left.

    python benchmarks/crashes.py --data DIR [--quick]

A child process edits, and meanwhile imports, trains or migrates, until it gets SIGKILL. It
announces each edit before it starts and acknowledges it afterwards. The project must then open,
pass `kinner check`, and hold the last acknowledged state or the one announced after it.
"""

import hashlib
import itertools
import json
import multiprocessing
import random
import shutil
import tempfile
import threading
import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from pathlib import Path
from unittest import mock

from harness import Benchmark, corpus, print_table

from kinner.app.files.importing import import_files
from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Runner
from kinner.app.training.options import Options
from kinner.app.training.retraining import retrain
from kinner.core.messages import Message, UserError
from kinner.core.values import Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import list_labels
from kinner.storage.database import migrations, schema, undo_history
from kinner.storage.database.backups import list_backups
from kinner.storage.database.checking import check_project
from kinner.storage.database.connecting import is_sound
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import read_sentences, totals
from kinner.storage.models import runs

# The kill comes within this many seconds of the start.
SECONDS = {"editing": 0.3, "importing": 0.8, "training": 1.5, "migrating": 0.6}
STORING_SECONDS = 0.05  # every other training run is killed this soon after its model is ready
EDITED = range(1, 13)  # sentence ids
IMPORTED = 3000  # sentences a file

REBUILD = """
    for table in ("sentences", "spans"):
        options = {"sqlite_autoincrement": True}
        with op.batch_alter_table(table, recreate="always", table_kwargs=options):
            pass
"""


@contextmanager
def next_revision(body=REBUILD):
    """Stands in for a later Kinner, whose format has one more revision."""
    revision = f"{int(schema.REVISION) + 1:04}"
    with tempfile.TemporaryDirectory() as scratch:
        scripts = shutil.copytree(migrations.SCRIPTS, Path(scratch, "migrations"))
        (scripts / "versions" / "next.py").write_text(
            f"from alembic import op\nrevision = {revision!r}\n"
            f"down_revision = {schema.REVISION!r}\ndef upgrade():\n{body}"
        )
        with (
            mock.patch.object(migrations, "SCRIPTS", scripts),
            mock.patch.object(schema, "REVISION", revision),
        ):
            yield


def labelling(project):
    """Every span, and every sentence that is done, as one set."""
    found = read_sentences(project, EDITED)
    spans = {Mention(sentence.id, span) for sentence in found for span in sentence.spans}
    return frozenset(spans | {sentence.id for sentence in found if sentence.done})


def digest(state):
    return hashlib.sha256(repr(sorted(map(repr, state))).encode()).hexdigest()


def edits(project, chance, tell, *, undo):
    """Makes one edit at each step. The expected state is worked out apart from the file."""
    texts = {sentence.id: sentence.text for sentence in read_sentences(project, EDITED)}
    names = [label.name for label in list_labels(project)]
    states = [labelling(project)]
    while True:
        if undo and len(states) > 1 and chance.random() < 0.2:
            states.pop()
            tell("announced", digest(states[-1]))
            undo_history.undo(project)
        else:
            id_ = chance.choice(EDITED)
            start = chance.choice([i for i, it in enumerate(texts[id_]) if not it.isspace()])
            mention = Mention(id_, Span(start, start + 1, chance.choice(names)))
            changes = {
                "remove" if mention in states[-1] else "add": [mention],
                "reopen" if id_ in states[-1] else "done": [id_],
            }
            states.append(states[-1] ^ {mention, id_})
            tell("announced", digest(states[-1]))
            annotate(project, Message("Edit"), **changes)
        tell("saved", digest(states[-1]))
        yield


def victim(activity, path, seed, pipe):
    """Works until it is killed."""
    chance, telling = random.Random(seed), threading.Lock()
    tempfile.tempdir = str(path.parent)  # it will not live to tidy up

    def tell(kind, value=None):
        with telling:
            pipe.send((kind, value))

    if activity == "migrating":
        migrate_forever(path, chance, tell)
    project = open_project(path)
    tell("ready")
    if work := {"importing": import_forever, "training": train_forever}.get(activity):
        worker = threading.Thread(target=work, args=(project, tell), daemon=True)
        worker.start()
    for _ in edits(project, chance, tell, undo=not work):
        if work:
            assert worker.is_alive()
            time.sleep(0.02)


def import_forever(project, tell):
    label, file = list_labels(project)[0].name, project.path.with_name("import.jsonl")
    for batch in itertools.count():
        rows = ({"text": f"第{batch}批第{i}句", "label": [[0, 2, label]]} for i in range(IMPORTED))
        file.write_text("\n".join(map(json.dumps, rows)))
        import_files(Workbench(project), [file], complete=True)
        tell("imported")


def train_forever(project, tell):
    class Watched(Runner):
        def call(self, *arguments, **options):
            result = super().call(*arguments, **options)
            tell("storing")
            return result

    while True:
        run = retrain(Workbench(project, Watched()), Options(features="word2vec", k=0))
        tell("trained", run.id)


def migrate_forever(path, chance, tell):
    present = schema.REVISION
    with next_revision():
        tell("ready")
        while True:
            with open_project(path) as project:
                next(edits(project, chance, tell, undo=False))
                with project.write() as connection:
                    connection.execute(schema.revisions.update().values(version_num=present))


def kill_once(activity, path, seed, processes):
    """All that the child said before it died."""
    near, far = processes.Pipe(duplex=False)
    child = processes.Process(target=victim, args=(activity, path, seed, far), daemon=True)
    child.start()
    far.close()
    late = activity == "training" and seed % 2
    said = []
    try:
        while not said or said[-1][0] != ("storing" if late else "ready"):
            said.append(near.recv())
        delay = random.Random(seed).uniform(0, STORING_SECONDS if late else SECONDS[activity])
        deadline = time.monotonic() + delay
        while (left := deadline - time.monotonic()) > 0:
            if near.poll(left):
                said.append(near.recv())
    finally:
        child.kill()
        child.join()
    try:
        while True:
            said.append(near.recv())
    except EOFError, OSError:
        return said


def trial(activity, original, seed, processes):
    """Counts for one kill: edits acknowledged, writes cut short, and each kind of fault."""
    with open_project(original, read_only=True) as project:
        before, (sentences, _) = digest(labelling(project)), totals(project)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(shutil.copy(original, scratch))
        said = kill_once(activity, path, seed, processes)
        kinds, last = Counter(kind for kind, _ in said), dict(said)
        counts = Counter(edits=kinds["saved"], torn=int(Path(f"{path}-journal").exists()))
        try:
            with (
                next_revision() if activity == "migrating" else nullcontext(),
                open_project(path) as project,
            ):
                allowed = (last.get("saved", before), last.get("announced"))
                imports = (totals(project)[0] - sentences) / IMPORTED - kinds["imported"]
                model = runs.current_run(project)
                counts["lost"] += digest(labelling(project)) not in allowed
                counts["lost"] += imports not in (0, 1)
                counts["lost"] += last.get("trained", 0) > (model.id if model else 0)
                counts["unclean"] += bool(check_project(project))
        except UserError:
            counts["unclean"] += 1
        backups = list_backups(path)
        counts["unclean"] += not all(is_sound(backup.path) for backup in backups)
        counts["unclean"] += activity == "migrating" and not backups
    return counts


def make_project(path, documents):
    with open_project(path, create=True) as project:
        import_documents(project, "start", [documents])
    return path


def main():
    run = Benchmark(__file__)
    kills = 4 if run.quick else 50
    documents = corpus(run.data / "domains" / "finance" / "train.jsonl")
    if "forkserver" in multiprocessing.get_all_start_methods():
        processes = multiprocessing.get_context("forkserver")
        heavy = ["kinner.core.tagging.training", "gensim.models", "torch._dynamo"]
        processes.set_forkserver_preload(["kinner.app.files.importing", "alembic.command", *heavy])
    else:
        processes = multiprocessing.get_context("spawn")
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        labelled = sorted(documents[:200], key=lambda it: len(it.text))[: len(EDITED)]
        small = make_project(Path(scratch, "small.kinner"), labelled)
        large = make_project(Path(scratch, "large.kinner"), documents[:2000])
        for activity in SECONDS:
            original = small if activity == "training" else large

            def measure(activity=activity, original=original):
                trials = (trial(activity, original, seed, processes) for seed in range(kills))
                return sum(trials, Counter())

            results[activity] = Counter(run.measured(activity, measure))
    print_table(
        ("While", "Kills", "In mid-write", "Edits acknowledged", "Lost", "Not clean"),
        [
            (name, kills, *(counts[key] for key in ("torn", "edits", "lost", "unclean")))
            for name, counts in results.items()
        ],
    )
    total = sum(results.values(), Counter())
    run.target("Kills after which acknowledged work was missing", total["lost"], at_most=0)
    run.target("Kills after which the project was not clean", total["unclean"], at_most=0)
    run.finish()


if __name__ == "__main__":
    main()
