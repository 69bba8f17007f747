target_sources(lanefuzz_triage PRIVATE Dossier.cpp)
