"""The default ranker. It weighs the candidates of `engine.spelling` by the document and the context."""
