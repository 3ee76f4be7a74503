"""Saying that a text does not suit the profile."""

from functools import partial

from vard.engine.analysis import Analysis
from vard.gui.session import Session
from vard.profile.settings import title_of


def tell_misfit(session: Session, name: str, analysis: Analysis) -> None:
    if analysis.misfit:
        better = analysis.better_profile
        offer = (f"Use {title_of(better)}", partial(session.use_bundled, better)) if better else None
        session.tell(f"{name}: {analysis.misfit}.", offer)
