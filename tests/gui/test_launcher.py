import configparser
import plistlib
import subprocess
import sys

import pytest

from vard.errors import VardError
from vard.files import resource
from vard.gui import launcher


def test_a_desktop_entry_quotes_the_interpreter(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my $5 100%/python")
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(launcher.desktop_entry(tmp_path / "applications", resource("icons/vard.png")))
    assert entry["Desktop Entry"]["Exec"] == r'"/my \\$5 100%%/python" -m vard %F'


def test_an_application_bundle_replaces_only_itself(tmp_path):
    for _ in range(2):
        listing = launcher.application_bundle(tmp_path, resource("icons/vard.icns")) / "Contents/Info.plist"
    assert (listing.parent / "MacOS" / plistlib.loads(listing.read_bytes())["CFBundleExecutable"]).exists()
    listing.write_bytes(plistlib.dumps({"CFBundleIdentifier": "another"}))
    with pytest.raises(VardError, match="another application"):
        launcher.application_bundle(tmp_path, resource("icons/vard.icns"))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would write to the real home")
def test_the_menu_installs_the_launcher(user, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    user.menu("Help", "Add vard to My Applications")
    assert (tmp_path / "applications/vard.desktop").exists()


def test_the_launcher_and_the_workers_do_not_load_qt():
    modules = "vard.gui.launcher, vard.gui.background.tasks, vard.gui.background.profile_lists"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'PySide6' not in sys.modules"], check=True)


def test_the_built_program_is_its_own_launcher(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/opt/vard/vard")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert 'Exec="/opt/vard/vard" %F\n' in launcher.desktop_entry(tmp_path, resource("icons/vard.png")).read_text()


FROM_FINDER = """
import sys
from pathlib import Path
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from vard.engine.settings import Options
from vard.gui.application import Application
from vard.gui.preferences import Home

application = Application()
application.sendEvent(application, QFileOpenEvent("early.txt"))
application.sendEvent(application, QFileOpenEvent(sys.argv[1]))
window = application.show_window([], None, Options(), Home(Path("home").absolute()))
application.sendEvent(application, QFileOpenEvent("late.txt"))
QTest.qWait(1)
while window.interactive.opener.underway:
    QTest.qWait(20)
print(*sorted(text.name for text in window.interactive.tabs.texts))
window.close()
"""


def test_files_from_finder_open_whenever_they_come_but_not_the_arguments(tmp_path):
    for name in ("early.txt", "late.txt", "argument.txt"):
        (tmp_path / name).write_text("I haue it.")
    command = [sys.executable, "-c", FROM_FINDER, "argument.txt"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True, timeout=300).split() == ["early.txt", "late.txt"]
