"""Prints a kernel in which a loop with a barrier shifts values along."""
COUNT = 800

print("kernel void test(global uint *Words) {")
for i in range(COUNT + 1):
    print(f"  uint V{i} = {i};")
print("  do {")
for i in range(COUNT):
    print(f"    V{i} = V{i + 1} + 1;")
print(f"""    V{COUNT} = get_local_id(0);
    barrier(CLK_GLOBAL_MEM_FENCE);
  }} while (Words[0]);
  Words[1] = V0;
}}""")
