def absorbed(session, letters, close):
    return None
