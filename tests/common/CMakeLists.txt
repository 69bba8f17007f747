lanefuzz_test(common SOURCES GridTest.cpp DEPENDS common)
