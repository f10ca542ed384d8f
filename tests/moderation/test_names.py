import httpx
import pytest

from dicehall_server.accounts.names import friendly_name
from dicehall_server.moderation.name_filter import NameFilter, name_filter
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.settings import Settings
from tests.harness import Server

OBSCENE = """
fuck you all, f u c k, F.U.C.K, xXfuckXx, fuuuuck, f*ck, fuсk, ꜰᴜᴄᴋ, 🅵🆄🅲🅺, 𝐟𝐮𝐜𝐤, ｆｕｃｋ, fúçk,
sh1t, $hit, 5 h 1 t, ShitLord, shitlord, shit99, bigcock, BigDick, a55, n1gg3r, ВIТСН,
mother_fucker, blow job, Hijo de puta, m1erda, chutiya, चूतिया, شرموطة, 🖕, sIut
"""
STAFF = """
Dicehall Admin, ADMIN, 4dm1n, a d m i n, Аdmin, theadmin, AdminBob, Admin_7, D1ceha11,
M0derator, [Staff] Jo, dice hall, Official, مشرف
"""
ORDINARY = """
Dickens, Shital, Shitij, Harshit, Kshitij, Scunthorpe, Cassandra, Hancock, Peacock, Essex,
Titus, Therapist, Grape, Analía, Ana L, Ana1990, Badminton, Stafford, Nigel, Nigeria, Sharma,
Nik, Randi, Concha, Lolita, Ana Lund, Matsushita, Player 455, B S Rao, Hit Man,
Rabi Tchaikovsky, Kumar, Titan, Assunta, Vanessa, Hassan, Bass, Class 5, Mehmet Şimşek, Наташа,
Νίκος, प्रिया, محمد, جاد, 王伟, 🎲🎲, Sunny Beaver
"""

NAMES = NameFilter()


def listed(text):
    return [name.strip() for name in text.split(",")]


def test_obscene_names_and_posing_as_staff_are_seen_through_their_disguises():
    assert [name for name in listed(OBSCENE) if NAMES.fault(name) != "obscene"] == []
    assert [name for name in listed(STAFF) if NAMES.fault(name) != "staff"] == []


def test_ordinary_and_generated_names_stay():
    generated = {friendly_name(str(seed)) for seed in range(3000)}
    assert [name for name in [*listed(ORDINARY), *generated] if NAMES.fault(name)] == []


def test_the_operator_has_the_last_word(tmp_path):
    (deny := tmp_path / "deny").write_text("\ufeff# Teachers\nMrs Finch\n\nlolita  # too\n", encoding="utf-8")
    (allow := tmp_path / "allow").write_text("Dick\nFukuda Staff\n")
    names = name_filter(Settings(deny_names=str(deny), allow_names=str(allow)))
    faults = {
        "mrs f1nch": "denied",
        "Lolita": "denied",
        "Finch": None,
        "Dick Smith": None,
        "Dick shit": "obscene",
    }
    assert {name: names.fault(name) for name in faults} == faults
    with pytest.raises(CannotOpen, match=r"--deny-names: No such file"):
        name_filter(Settings(deny_names=str(tmp_path / "missing")))


async def test_with_no_database_strangers_see_a_stand_in_and_friends_the_name(redis_server, connect):
    with Server(store=redis_server.new_database()) as server:
        rude, other = await connect(server, name="fuck you all"), await connect(server, name="Dickens")
        own = rude.welcome["player"]
        assert own["name"] == "fuck you all" and not NAMES.fault(stand_in := own["public_name"])
        assert "public_name" not in other.welcome["player"]
        for player in (rude, other):
            await player.ask("queued", "queue", game="snakes", players=2)
        await rude.until(lambda: rude.state)
        async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
            for path in ("/api/matches", f"/api/matches/{rude.match}"):
                text = (await http.get(path)).text
                assert stand_in in text and "Dickens" in text and "fuck" not in text
            http.headers["Authorization"] = f"Bearer {rude.token}"
            standing = (await http.get("/api/me/standing")).json()
            assert (standing["public_name"], standing["name_fault"]) == (stand_in, "obscene")
            assert (await http.get("/api/me/blocks")).json()["code"] == "database_off"
            assert (await http.get("/api/staff/log")).status_code == 403
        await rude.ask("left", "leave")
        await rude.ask("snapshot", "create", game="snakes", players=2)
        assert rude.state["seats"][0]["name"] == "fuck you all"
