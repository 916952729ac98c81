"""The usual way to reduce a photograph: Pillow, and scikit-learn on every pixel.

Usage: python photo_recipe.py PICTURE K RESULT
"""

import sys

import numpy as np
from PIL import Image
from sklearn.cluster import KMeans

picture, k, result = sys.argv[1:]
pixels = np.asarray(Image.open(picture).convert("RGB"))
model = KMeans(int(k), random_state=0).fit(pixels.reshape(-1, 3).astype(float))
palette = model.cluster_centers_.round().astype(np.uint8)
Image.fromarray(palette[model.labels_].reshape(pixels.shape)).save(result)
