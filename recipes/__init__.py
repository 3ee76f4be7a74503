"""Public sources, and the builds that turn them into `resources/`. Each bundled profile has a package here."""
