"""The grammar of declarations and cues: the only place that knows English."""
