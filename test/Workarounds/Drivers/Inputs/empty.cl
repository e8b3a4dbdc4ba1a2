kernel void test(global uint *Words) {}
