//===- mock-driver.cpp - A recording CUDA or HIP driver -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

// Stands in for libcuda.so.1, or with -DHIP for libamdhip64.so.7. It prints the
// calls that matter and runs no kernel. The environment shapes it:
//   MOCK_VERSION     what the driver reports as its version
//   MOCK_ARCH        "gfx90a:xnack-", or a compute capability such as 90
//   MOCK_ARGUMENTS   a letter for each argument to print: p, i (int), l (long)
//   MOCK_GROUP_ITEMS the largest work-group that a kernel's registers allow
//   MOCK_FAIL        "CALL CODE" makes that call fail
//   MOCK_STATIC      the bytes of a kernel's own local memory, with padding
//   MOCK_NO_HMM      if set, HIP's managed memory cannot move
//   MOCK_STREAMS     if set, it also prints the stream of each call, and waits
//   MOCK_SHUTDOWN    if set, the driver shuts down in an exit handler, and
//                    HIP also in a static destructor

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#ifdef HIP
#define API(Cuda, Hip) extern "C" int Hip
#define CHOOSE(Cuda, Hip) Hip
#else
#define API(Cuda, Hip) extern "C" int Cuda
#define CHOOSE(Cuda, Hip) Cuda
#endif

namespace {

constexpr int InvalidValue = 1, InvalidContext = 201;
/// Both drivers keep the current device for each thread.
thread_local void *Context = nullptr;

const char *setting(const char *Name, const char *Default) {
  const char *Value = std::getenv(Name);
  return Value ? Value : Default;
}

#ifdef HIP
struct Runtime {
  ~Runtime() {
    if (std::getenv("MOCK_SHUTDOWN"))
      std::puts("mock: tear down");
  }
} const Instance;
#endif

int resultOf(const char *Call) {
  const char *Failure = setting("MOCK_FAIL", "");
  const std::size_t Length = std::strlen(Call);
  if (std::strncmp(Failure, Call, Length) == 0)
    return std::atoi(Failure + Length);
  return Context ? 0 : InvalidContext;
}

struct Allocation {
  const char *Kind;
  std::size_t Bytes;
};
std::mutex Lock;
// Never destroyed: programs free memory in their static destructors.
auto &Allocations = *new std::map<const char *, Allocation>;

int allocate(void **Memory, std::size_t Bytes, const char *Kind) {
  if (const int Failure = resultOf("allocate"))
    return Failure;
  *Memory = std::aligned_alloc(256, (Bytes + 255) / 256 * 256);
  const std::lock_guard Guard(Lock);
  Allocations[static_cast<char *>(*Memory)] = {Kind, Bytes};
  return 0;
}

const char *kindOf(const void *Memory) {
  const char *Address = static_cast<const char *>(Memory);
  const std::lock_guard Guard(Lock);
  auto After = Allocations.upper_bound(Address);
  if (After == Allocations.begin())
    return "ordinary";
  const auto &[Start, Found] = *--After;
  return Address < Start + Found.Bytes ? Found.Kind : "ordinary";
}

int release(void *Memory, bool IsHost) {
  const std::string Kind = kindOf(Memory);
  if (Kind == "ordinary" || IsHost != (Kind == "host")) {
    std::printf("mock: wrong call to free %s memory\n", Kind.c_str());
    return InvalidValue;
  }
  const std::lock_guard Guard(Lock);
  Allocations.erase(static_cast<char *>(Memory));
  std::free(Memory);
  return 0;
}

using Graph = std::vector<std::function<void()>>;
struct Stream {
  int Number;
  Graph *Captured = nullptr;
  /// The nodes that the next one follows, by their numbers from one.
  std::vector<std::uintptr_t> Ends;
};

void note(const char *Call, const Stream *On) {
  if (std::getenv("MOCK_STREAMS"))
    std::printf("mock: %s stream %d\n", Call, On->Number);
}

/// Does the work at once, unless the stream is being captured.
void enqueue(Stream *On, std::function<void()> Work) {
  note("use", On);
  if (!On->Captured)
    return Work();
  On->Captured->push_back(std::move(Work));
  std::printf("mock: node %zu follows", On->Captured->size());
  for (const std::uintptr_t Earlier : On->Ends)
    std::printf(" %zu", Earlier);
  std::puts(".");
  On->Ends = {On->Captured->size()};
}

template <class T> int fill(T *To, T Pattern, std::size_t Count, Stream *On) {
  enqueue(On, [=] {
    std::printf("mock: fill %s with %zu of %zu bytes\n", kindOf(To), Count,
                sizeof(T));
    for (std::size_t I = 0; I < Count; ++I)
      To[I] = Pattern;
  });
  return resultOf("fill");
}

template <class T> int give(T *Out, T Value) { return *Out = Value, 0; }
int create(void **Handle) { return *Handle = &Lock, resultOf("create"); }

template <class T> T read(const void *Argument) {
  T Value;
  std::memcpy(&Value, Argument, sizeof(T));
  return Value;
}

int load(void **Module, const char *Code) {
  const bool IsBinary = std::strncmp(Code, "\177ELF", 4) == 0;
  std::printf("mock: load %s\n", IsBinary ? "ELF" : "PTX");
  *Module = &Lock;
  return resultOf(IsBinary ? "load-elf" : "load-ptx");
}

int attribute(int Number) {
#ifdef HIP
  const int HMM = !std::getenv("MOCK_NO_HMM");
  const std::map<int, int> Values = {{9, HMM},    {24, HMM},   {26, 1024},
                                     {27, 1024},  {28, 1024},  {29, INT32_MAX},
                                     {30, 65536}, {31, 65536}, {56, 1024},
                                     {63, 104},   {74, 65536}, {87, 64}};
#else
  const int Capability = std::atoi(setting("MOCK_ARCH", "90"));
  const std::map<int, int> Values = {{1, 1024},
                                     {2, 1024},
                                     {3, 1024},
                                     {4, 64},
                                     {5, INT32_MAX},
                                     {6, 65535},
                                     {7, 65535},
                                     {10, 32},
                                     {12, 65536},
                                     {16, 132},
                                     {21, 131072},
                                     {22, 131072},
                                     {23, 65536},
                                     {24, 16384},
                                     {25, 16384},
                                     {26, 16384},
                                     {39, 2048},
                                     {75, Capability / 10},
                                     {76, Capability % 10},
                                     {81, 233472},
                                     {83, 1},
                                     {89, 1},
                                     {97, 232448},
                                     {111, 1024}};
#endif
  const auto Found = Values.find(Number);
  return Found == Values.end() ? 0 : Found->second;
}

} // namespace

API(cuInit, hipInit)(unsigned) {
  if (std::getenv("MOCK_SHUTDOWN"))
    std::atexit([] { std::puts("mock: shut down"); });
  const int Result = resultOf("init");
  return Result == InvalidContext ? 0 : Result;
}
API(cuDriverGetVersion, hipRuntimeGetVersion)(int *Version) {
  return give(Version,
              std::atoi(setting("MOCK_VERSION", CHOOSE("13000", "60300000"))));
}
API(cuDeviceGetCount, hipGetDeviceCount)(int *Count) { return give(Count, 1); }
API(cuDeviceGetName, hipDeviceGetName)(char *Name, int Bytes, int) {
  return std::snprintf(Name, Bytes, "Mock GPU") < 0;
}
API(cuDeviceTotalMem_v2, hipDeviceTotalMem)(std::size_t *Bytes, int) {
  return give(Bytes, std::size_t(1) << 34);
}
API(cuMemGetInfo_v2, hipMemGetInfo)(std::size_t *Free, std::size_t *Total) {
  *Total = std::size_t(1) << 34;
  return give(Free, *Total / 4);
}
API(cuDeviceGetAttribute, hipDeviceGetAttribute)(int *Value, int Number, int) {
  return give(Value, attribute(Number));
}

API(cuMemAlloc_v2, hipMalloc)(void **Memory, std::size_t Bytes) {
  return allocate(Memory, Bytes, "device");
}
API(cuMemHostAlloc, hipHostMalloc)(void **Memory, std::size_t Bytes, unsigned) {
  return allocate(Memory, Bytes, "host");
}
API(cuMemAllocManaged, hipMallocManaged)(void **Memory, std::size_t Bytes,
                                         unsigned) {
  return allocate(Memory, Bytes, "shared");
}
API(cuMemFree_v2, hipFree)(void *Memory) { return release(Memory, false); }
API(cuMemFreeHost, hipHostFree)(void *Memory) { return release(Memory, true); }
API(cuMemsetD8Async, hipMemsetD8Async)(std::uint8_t *To, std::uint8_t Pattern,
                                       std::size_t Count, Stream *On) {
  return fill(To, Pattern, Count, On);
}
API(cuMemsetD16Async, hipMemsetD16Async)(std::uint16_t *To,
                                         std::uint16_t Pattern,
                                         std::size_t Count, Stream *On) {
  return fill(To, Pattern, Count, On);
}
API(cuMemsetD32Async, hipMemsetD32Async)(std::uint32_t *To,
                                         std::uint32_t Pattern,
                                         std::size_t Count, Stream *On) {
  return fill(To, Pattern, Count, On);
}
API(cuMemcpyAsync, hipMemcpyAsync)(void *To, const void *From,
                                   std::size_t Bytes,
#ifdef HIP
                                   int /*Direction*/,
#endif
                                   Stream *On) {
  enqueue(On, [=] {
    std::printf("mock: copy %zu bytes from %s to %s\n", Bytes, kindOf(From),
                kindOf(To));
    std::memcpy(To, From, Bytes);
  });
  return resultOf("copy");
}
API(cuMemsetD2D8Async, hipMemset2DAsync)(char *To, std::size_t Pitch, int Byte,
                                         std::size_t Width, std::size_t Rows,
                                         Stream *On) {
  enqueue(On, [=] {
    std::printf("mock: set %zu rows of %zu bytes\n", Rows, Width);
    for (std::size_t Row = 0; Row < Rows; ++Row)
      std::memset(To + Row * Pitch, Byte, Width);
  });
  return 0;
}
#ifdef HIP
extern "C" int hipMemcpy2DAsync(char *To, std::size_t ToPitch, const char *From,
                                std::size_t FromPitch, std::size_t Width,
                                std::size_t Rows, int, Stream *On) {
#else
// The words of a CUDA_MEMCPY2D.
extern "C" int cuMemcpy2DAsync_v2(const std::size_t *Words, Stream *On) {
  const auto *From = reinterpret_cast<const char *const *>(Words)[4];
  auto *To = reinterpret_cast<char *const *>(Words)[11];
  const std::size_t FromPitch = Words[6], ToPitch = Words[13],
                    Width = Words[14], Rows = Words[15];
#endif
  enqueue(On, [=] {
    std::printf("mock: copy %zu rows of %zu bytes\n", Rows, Width);
    for (std::size_t Row = 0; Row < Rows; ++Row)
      std::memcpy(To + Row * ToPitch, From + Row * FromPitch, Width);
  });
  return 0;
}
API(cuMemPrefetchAsync, hipMemPrefetchAsync)(const void *Memory,
                                             std::size_t Bytes, int, void *) {
  std::printf("mock: prefetch %zu bytes of %s\n", Bytes, kindOf(Memory));
  return resultOf("prefetch");
}

API(cuStreamCreate, hipStreamCreateWithFlags)(Stream **Made, unsigned) {
  static int Count = 0;
  const std::lock_guard Guard(Lock);
  *Made = new Stream{++Count, nullptr, {}};
  return resultOf("create");
}
API(cuStreamDestroy_v2, hipStreamDestroy)(Stream *On) { return delete On, 0; }
/// The default stream does its work only when it is waited for.
static std::vector<std::function<void()>> OnDefaultStream;
API(cuMemsetD32_v2, hipMemsetD32)(unsigned *To, unsigned Value,
                                  std::size_t Count) {
  const std::lock_guard Guard(Lock);
  OnDefaultStream.emplace_back([=] { std::fill_n(To, Count, Value); });
  return 0;
}
API(cuStreamSynchronize, hipStreamSynchronize)(Stream *On) {
  if (On) {
    note("wait for", On);
  } else {
    const std::lock_guard Guard(Lock);
    for (const auto &Work : std::exchange(OnDefaultStream, {}))
      Work();
  }
  return resultOf("wait");
}
API(cuStreamQuery, hipStreamQuery)(void *) { return resultOf("wait"); }
API(cuStreamWaitEvent, hipStreamWaitEvent)(Stream *On, void *, unsigned) {
  note("hold", On);
  return resultOf("hold");
}
API(cuEventCreate, hipEventCreateWithFlags)(void **Event, unsigned) {
  return create(Event);
}
API(cuEventDestroy_v2, hipEventDestroy)(void *) { return 0; }
API(cuEventRecord, hipEventRecord)(void *, void *) {
  std::puts("mock: record an event");
  return resultOf("record");
}
API(cuEventQuery, hipEventQuery)(void *) { return resultOf("wait"); }
API(cuEventSynchronize, hipEventSynchronize)(void *) {
  if (std::getenv("MOCK_STREAMS"))
    std::puts("mock: wait for an event");
  return resultOf("wait");
}
API(cuEventElapsedTime, hipEventElapsedTime)(float *Time, void *, void *) {
  return give(Time, 1.0F);
}

API(cuModuleUnload, hipModuleUnload)(void *) { return 0; }
API(cuModuleGetFunction, hipModuleGetFunction)(void **Function, void *,
                                               const char *) {
  return create(Function);
}
API(cuFuncGetAttribute, hipFuncGetAttribute)(int *Value, int Number, void *) {
  return give(Value, std::atoi(Number == 0 ? setting("MOCK_GROUP_ITEMS", "1024")
                               : Number == 1 ? setting("MOCK_STATIC", "0")
                                             : "0"));
}
API(cuLaunchKernel, hipModuleLaunchKernel)(void *, unsigned GroupsX,
                                           unsigned GroupsY, unsigned GroupsZ,
                                           unsigned X, unsigned Y, unsigned Z,
                                           unsigned LocalBytes, Stream *On,
                                           void **Arguments, void **) {
  enqueue(On, [] {});
  std::printf("mock: launch %ux%ux%u groups of %ux%ux%u, %u local bytes:",
              GroupsX, GroupsY, GroupsZ, X, Y, Z, LocalBytes);
  for (const char *Kind = setting("MOCK_ARGUMENTS", ""); *Kind; ++Kind) {
    const void *Argument = *Arguments++;
    if (*Kind == 'p')
      std::printf(" %s", kindOf(read<void *>(Argument)));
    else
      std::printf(" %ld",
                  *Kind == 'i' ? read<int>(Argument) : read<long>(Argument));
  }
  std::puts("");
  return resultOf("launch");
}

#ifdef HIP
extern "C" {
int hipSetDevice(int) { return give<void *>(&Context, &Lock); }
int hipModuleLoadData(void **Module, const char *Code) {
  return load(Module, Code);
}
const char *hipGetErrorString(int) { return "mock failure"; }
int hipGetDevicePropertiesR0600(char *Properties, int) {
  constexpr int ArchitectureOffset = 1160;
  std::strcpy(Properties + ArchitectureOffset,
              setting("MOCK_ARCH", "gfx90a:sramecc+:xnack-"));
  return 0;
}
}
#else
extern "C" {
int cuDevicePrimaryCtxRetain(void **Primary, int) {
  return give<void *>(Primary, &Lock);
}
int cuCtxGetCurrent(void **Current) { return give(Current, Context); }
int cuCtxSetCurrent(void *Current) { return give(&Context, Current); }
int cuCtxGetDevice(int *Device) { return give(Device, 0); }
int cuStreamGetCtx(void *, void **Owner) { return give<void *>(Owner, &Lock); }
int cuStreamBeginCapture_v2(Stream *On, int) {
  return give(&On->Captured, new Graph);
}
int cuStreamEndCapture(Stream *On, Graph **Made) {
  return give(Made, std::exchange(On->Captured, nullptr));
}
int cuStreamGetCaptureInfo_v2(Stream *On, int *, void *, void *,
                              std::uintptr_t **Ends, std::size_t *Count) {
  return give(Ends, On->Ends.data()) + give(Count, On->Ends.size());
}
int cuStreamUpdateCaptureDependencies(Stream *On, const std::uintptr_t *Ends,
                                      std::size_t Count, unsigned) {
  return give(&On->Ends, {Ends, Ends + Count});
}
int cuGraphInstantiateWithFlags(Graph **Made, Graph *Source, std::uint64_t) {
  std::puts("mock: instantiate a graph");
  return give(Made, new Graph(*Source));
}
int cuGraphExecUpdate(Graph *Executable, Graph *Source, void *, void *) {
  std::puts("mock: update a graph");
  return give(Executable, *Source);
}
int cuGraphLaunch(Graph *Executable, Stream *On) {
  std::puts("mock: launch a graph");
  for (const auto &Work : *Executable)
    enqueue(On, Work);
  return resultOf("launch");
}
int cuGraphDestroy(Graph *Source) { return delete Source, 0; }
int cuGraphExecDestroy(Graph *Executable) { return delete Executable, 0; }
// Each takes the words of its descriptor.
int cuArray3DCreate_v2(void **Array, const std::size_t *Words) {
  std::printf("mock: array of %zux%zux%zu, %zu channels of format %zu\n",
              Words[0], Words[1], Words[2], Words[3] >> 32, Words[3] & 255);
  return create(Array);
}
int cuArrayDestroy(void *) { return std::puts("mock: destroy an array") < 0; }
int cuMemcpy3DAsync_v2(const std::size_t *Words, Stream *On) {
  enqueue(On, [Pitch = Words[9], Width = Words[22], Rows = Words[23]] {
    std::printf("mock: fill an array with %zu rows of %zu bytes, %zu apart\n",
                Rows, Width, Pitch);
  });
  return resultOf("copy");
}
int cuTexObjectCreate(std::size_t *Object, void *, const int *How, void *) {
  static std::size_t Count = 0;
  std::printf("mock: texture %zu: addressing %d %d %d, filter %d, flags %d\n",
              ++Count, How[0], How[1], How[2], How[3], How[4]);
  return give(Object, Count);
}
int cuTexObjectDestroy(std::size_t) { return 0; }
int cuFuncSetAttribute(void *, int, int) { return 0; }
int cuGetErrorString(int, const char **Text) {
  return give(Text, "mock failure");
}
int cuModuleLoadDataEx(void **Module, const char *Code, unsigned Count,
                       const int *Options, const std::uintptr_t *Values) {
  constexpr int MaxRegisters = 0;
  for (unsigned I = 0; I < Count; ++I)
    if (Options[I] == MaxRegisters)
      std::printf("mock: at most %zu registers\n", Values[I]);
  return load(Module, Code);
}
}
#endif
