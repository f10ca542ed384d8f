"""Someone deletes or replaces a file of the embedded store while it is served."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from dicehall_server.storage.lasting import Document
from dicehall_server.storage.live.sqlite import export, file
from dicehall_server.storage.live.sqlite.watch import FileWatch
from tests.harness import until
from tests.operations.commands import dicehall
from tests.operations.probes import unready
from tests.operations.tables import attempt, come_back, play, private_match, record, untimed


async def notices(server, players):
    await until(lambda: unready(server))
    assert await attempt(*players) == "unavailable"
    assert server.output.count("deleted, moved or replaced") == 1


@pytest.mark.parametrize("suffix", ["", "-wal", "-live", "-live-wal"])
async def test_a_deleted_file_stops_play_and_what_it_held_is_saved(connect, suffix):
    with untimed() as server:
        players = await private_match(connect, server, server)
        await play(*players)
        played = await record(server, players[0].match)
        Path(server.store + suffix).unlink()
        await notices(server, players)
        server.stop()
        for rescued in server.folder.glob("*.rescued-*"):
            assert str(rescued) in server.output
            rescued.rename(rescued.with_suffix(""))

        assert await record(server.start(), players[0].match) == played
        await play(*await come_back(connect, server, players))


def test_what_a_file_held_is_saved_even_if_its_folder_is_deleted(tmp_path):
    folder = tmp_path / "data"
    folder.mkdir()
    with closing(file.connect(folder / "store")) as store, closing(FileWatch(folder / "store")) as watch:
        export.add_documents(store, [Document("seat:one", b"kept", 1)])
        shutil.rmtree(folder)
        assert not watch.intact()
        watch.salvage(store)
    (rescued,) = folder.glob("*.rescued-*")
    with export.reading(rescued) as saved:
        assert [each.value for each in export.documents(saved, 0)] == [b"kept"]


@pytest.mark.parametrize("put", [shutil.move, shutil.copyfile])
async def test_a_backup_put_in_the_files_place_stops_play_and_is_whole_at_the_restart(connect, tmp_path, put):
    with untimed() as server:
        players = await private_match(connect, server, server)
        saved = await record(server, players[0].match)
        await dicehall("backup", tmp_path / "copy.db", "--store", server.store)
        await play(*players)
        server.pause()
        put(tmp_path / "copy.db", server.store)
        server.resume()
        await notices(server, players)
        server.stop()

        assert await record(server.start(), players[0].match) == saved
