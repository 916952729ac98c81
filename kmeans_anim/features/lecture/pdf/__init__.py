"""A lecturer's own PDF, played with scenes in it. Only this folder loads pdfium and pypdf."""
