def holds_eventually(session, claim):
    return False
def is_infinite_limit(session, left, right):
    return False
