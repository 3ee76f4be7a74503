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
