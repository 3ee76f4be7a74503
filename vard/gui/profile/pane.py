"""The Profile pane, put together."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vard.gui.job_bar import JobBar
from vard.gui.profile.conventions_page import ConventionsPage
from vard.gui.profile.general_page import GeneralPage
from vard.gui.profile.history_page import HistoryPage
from vard.gui.profile.leave_alone_page import LeaveAlonePage
from vard.gui.profile.list_editor import Field
from vard.gui.profile.menu import ProfileMenu
from vard.gui.profile.names_page import NamesPage
from vard.gui.profile.setting_lists import SETTING_LISTS, SettingEditor
from vard.gui.profile.style_page import StylePage
from vard.gui.profile.table_editors import RuleEditor, TableEditor
from vard.gui.profile.word_pattern_page import WordPatternPage
from vard.gui.sections import Sections
from vard.gui.session import Session
from vard.gui.widgets import button, column, label, row
from vard.profile.tables import Table
from vard.text.document import Document

_ADVANCED = (
    "Edit rules",
    "Overrides",
    "Replacements",
    "Ignored text",
    "Entities",
    "XML elements",
    "Tag names",
    "Word pattern",
)


class ProfilePane(QWidget):
    wanted = Signal()

    def __init__(self, session: Session, open_text: Callable[[], Document | None]) -> None:
        super().__init__()
        self.job = JobBar(session)
        self.menu = menu = ProfileMenu(session, self.job, self)
        aside = column(
            label("Saved as you work", "faint", wrap=True),
            row(button("New…", menu.new), button("Open…", menu.open), spacing=4),
            row(button("Save As…", menu.save_as), button("Revert…", menu.revert), spacing=4),
            button("Export…", menu.exchange.export),
            button("Import or Merge…", menu.exchange.take_in),
            button("Import from VARD 2…", menu.import_setup),
            spacing=4,
        )
        self.sections = sections = Sections(self.job, aside, _ADVANCED)
        sections.add(
            "Dictionary",
            "The modern words. Any other word is taken for a variant.",
            partial(TableEditor, session, Table.WORDS, [Field("Word")]),
        )
        sections.add(
            "Known variants",
            "Old spellings, with the modern forms that they have stood for. Yours outweigh the bundled ones.",
            partial(
                TableEditor, session, Table.VARIANTS, [Field("Old spelling", "haue"), Field("Modern form", "have")]
            ),
        )
        sections.add(
            "Edit rules",
            "Changes of letters that the F-score ranker tries on a variant. Leave a side empty to insert or delete.",
            partial(RuleEditor, session),
        )
        sections.add(
            "House style",
            "How every text is shown, saved and exported. Change it at any time: your decisions stay as they are.",
            partial(StylePage, session),
        )
        sections.add(
            "Names",
            "Select the spellings of one name, and give its standard form. The house style then uses that form.",
            partial(NamesPage, session, self.job, open_text),
        )
        sections.add("Leave alone", "Tick what should never be changed.", partial(LeaveAlonePage, session))
        for name, described in SETTING_LISTS.items():
            sections.add(name, described.about, partial(SettingEditor, session, described))
        sections.add(
            "Conventions",
            "Marks that transcribers type. Untick any that mean something else in your texts.",
            partial(ConventionsPage, session),
        )
        sections.add("General", "Who is deciding, and how files are read.", partial(GeneralPage, session))
        sections.add(
            "History", "What the profile has learned, and from where.", partial(HistoryPage, session, self.job)
        )
        sections.add("Word pattern", "How a text is cut into words.", partial(WordPatternPage, session))
        self.setLayout(column(sections))
        menu.section_wanted.connect(sections.turn_to)
        menu.section_wanted.connect(self.wanted)
        self.job.running_changed.connect(lambda running: self.wanted.emit() if running else None)
