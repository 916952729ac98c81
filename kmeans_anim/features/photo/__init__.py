"""`photo`: a photograph reduced to k colours."""
