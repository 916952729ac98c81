"""The live window in a notebook. Python paints every frame, and the browser only shows it.

`RemoteWindow` answers the browser's requests, `LiveWidget` carries them over anywidget, and
`browser/` holds the other end.
"""
