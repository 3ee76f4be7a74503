from xml.sax.saxutils import escape, quoteattr

import pytest


class Pages:
    """The same lines in each format, with every word in an element of its own."""

    def page(self, lines):
        def equiv(text):
            return f"<TextEquiv><Unicode>{escape(text)}</Unicode></TextEquiv>"

        def line(text):
            words = "".join(f'<Word><Coords points="1,1 2,2"/>{equiv(word)}</Word>' for word in text.split())
            return f"<TextLine>{words}{equiv(text)}</TextLine>"

        return self.in_page(f'<TextRegion id="r">{"".join(map(line, lines))}{equiv(chr(10).join(lines))}</TextRegion>')

    def in_page(self, body):
        namespace = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
        return f'<PcGts xmlns="{namespace}"><Metadata><Creator>A clerke</Creator></Metadata><Page>{body}</Page></PcGts>'

    def alto(self, lines):
        rows = ("<SP/>".join(f'<String HPOS="1" CONTENT={quoteattr(w)}/>' for w in line.split()) for line in lines)
        return self.in_alto(
            f"<Page><TextBlock>{''.join(f'<TextLine>{row}</TextLine>' for row in rows)}</TextBlock></Page>"
        )

    def in_alto(self, layout, before=""):
        return f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">{before}<Layout>{layout}</Layout></alto>'

    def hocr(self, lines):
        rows = (" ".join(f"<span class='ocrx_word'>{escape(word)}</span>" for word in line.split()) for line in lines)
        return self.in_hocr("".join(f"<span class='ocr_line' title='bbox 1 2 3 4'>{row}</span>\n" for row in rows))

    def in_hocr(self, body):
        return (
            '<html xmlns="http://www.w3.org/1999/xhtml"><head><title>A scanne</title></head>'
            f"<body><div class='ocr_page'>{body}</div></body></html>"
        )

    def html(self, lines):
        return f"<!DOCTYPE html><p>{'<br>'.join(map(escape, lines))}"


@pytest.fixture(scope="session")
def pages():
    return Pages()
