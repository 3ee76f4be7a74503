"""The manual, read from the pages that are installed with vard."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextTable,
)
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from vard.files import resource
from vard.gui.theme import colours
from vard.gui.widgets import column, field, row, sidebar, styled

TUTORIAL = "tutorial.md"
_FIRST = TUTORIAL, "window.md", "profiles.md", "batch.md", "formats.md"
_LAST = "command-line.md", "python.md", "performance.md", "building.md", "architecture.md"
_PICTURE_WIDTH = 640


def manual_folder() -> Path:
    """It lies beside the resources, both in the source and when installed."""
    return resource("").parent / "docs"


def _slug(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual")
        others = sorted({path.name for path in manual_folder().glob("*.md")} - {*_FIRST, *_LAST})
        self._pages = {name: (manual_folder() / name).read_text("utf-8") for name in (*_FIRST, *others, *_LAST)}
        self.contents = styled(QListWidget(), "bare")
        self.contents.setWordWrap(True)
        self.contents.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.contents.setAccessibleName("Contents")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([re.split("[:\n]", page, maxsplit=1)[0].strip("# ") for page in self._pages.values()])
        self.search = field("Search the manual", self._filter)
        self.search.returnPressed.connect(self._find_next)
        self.page = QTextBrowser(openLinks=False)
        self.page.setFrameShape(QTextBrowser.Shape.NoFrame)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.15)
        self.page.setFont(font)
        self.page.setSearchPaths([str(manual_folder())])
        self.page.anchorClicked.connect(self.follow)
        self.contents.currentRowChanged.connect(self._show)
        self.setLayout(row(sidebar(column(self.search, self.contents), 16), self.page, spacing=0))
        self.resize(980, 660)

    def turn_to(self, name: str, heading: str = "") -> None:
        self.contents.setCurrentRow(list(self._pages).index(name))
        blocks = (block for block in self._blocks() if block.blockFormat().headingLevel())
        found = next((block for block in blocks if _slug(block.text()) == heading), self.page.document().begin())
        self.show()
        self.raise_()
        self.activateWindow()
        top = self.page.document().documentLayout().blockBoundingRect(found).top()
        self.page.verticalScrollBar().setValue(round(top) if heading else 0)

    def follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        elif (name := link.path() or list(self._pages)[self.contents.currentRow()]) in self._pages:
            self.turn_to(name, link.fragment())

    def _blocks(self) -> list[QTextBlock]:
        document = self.page.document()
        return list(map(document.findBlockByNumber, range(document.blockCount())))

    def _show(self, place: int) -> None:
        # A link that leads out of the manual would find nothing once vard is installed.
        self.page.setMarkdown(re.sub(r"\[([^\[\]]*)\]\(\.\./[^)]*\)", r"\1", list(self._pages.values())[place]))
        self.page.document().setDocumentMargin(24)
        self._restyle()
        self._find_next()

    def _restyle(self) -> None:
        """Qt sets Markdown tightly, and its pictures at full size."""
        for block in self._blocks():
            cursor, shape = QTextCursor(block), block.blockFormat()
            if shape.headingLevel():
                shape.setTopMargin(18)
                shape.setBottomMargin(8)
                cursor.setBlockFormat(shape)
            for stretch in block.textFormats():
                cursor.setPosition(block.position() + stretch.start)
                cursor.setPosition(cursor.position() + stretch.length, QTextCursor.MoveMode.KeepAnchor)
                look = QTextCharFormat()
                if stretch.format.isImageFormat():
                    self._scale(stretch.format.toImageFormat().name())
                    look = QTextImageFormat()
                    look.setWidth(_PICTURE_WIDTH)
                elif stretch.format.isAnchor():
                    look.setForeground(QColor(colours().accent))
                cursor.mergeCharFormat(look)
        for table in self.page.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format()
                grid.setCellPadding(4)
                grid.setBorderBrush(QColor(colours().line))
                table.setFormat(grid)

    def _scale(self, name: str) -> None:
        """Left to itself, Qt would drop pixels."""
        width = round(_PICTURE_WIDTH * self.devicePixelRatioF())
        picture = QImage(str(manual_folder() / name)).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        self.page.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)

    def _filter(self) -> None:
        sought = self.search.text().casefold()
        holding = [place for place, page in enumerate(self._pages.values()) if sought in page.casefold()]
        for place in range(self.contents.count()):
            self.contents.setRowHidden(place, place not in holding)
        if holding and self.contents.currentRow() not in holding:
            self.contents.setCurrentRow(holding[0])
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        if not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())
