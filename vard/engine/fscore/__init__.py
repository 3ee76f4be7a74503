"""The VARD 2 method, as chapter 4 of Baron (2011) defines it."""
