"""The live window.

`opening` and `toolkits` put a figure on the desktop. The rest needs only a matplotlib canvas:
`Window` turns its events into calls on a `Presentation`, which holds a `LiveAct` for each scene.
"""
