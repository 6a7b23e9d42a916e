"""The course as a static site, with slides. What runs in the reader's browser is in `jobs`."""
