"""The HTTP interface, `vard serve`. It needs the packages of the `service` extra."""
