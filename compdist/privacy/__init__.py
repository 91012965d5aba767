"""Results that can be handed over: anonymized, or cut down to a dossier."""
