"""What the charts of a share from 0 to 1 have in common."""

import numpy as np

QUARTERS = [0, 0.25, 0.5, 0.75, 1]
P = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2  # closer together where the curves bend most
