// Scythe integration header, format 1. Generated; do not edit.
#ifndef __SCYTHE_INTEGRATION_HEADER
#define __SCYTHE_INTEGRATION_HEADER

#include <sycl/detail/kernel_entry.hpp>

extern "C" __attribute__((__weak__, __visibility__("hidden")))
const __scythe::v1::__image_set __scythe_images;

namespace __scythe_integration {
using namespace __scythe::v1;

static const __param __params_0[] = {
    {__param_kind::__integer, 0, 8, "Parts"},
    {__param_kind::__block, 16, 8, "Parts.range"},
    {__param_kind::__pointer, 24, 8, "Given.Base"},
    {__param_kind::__block, 32, 16, "Given.Steps"},
    {__param_kind::__pointer, 48, 8, "Out"},
    {__param_kind::__integer, 64, 8, "Out.identity"},
    {__param_kind::__block, 72, 8, "Out.whole"},
    {__param_kind::__block, 80, 8, "Out.range"},
    {__param_kind::__block, 88, 8, "Out.offset"},
};
static const __capture __captures_0[] = {
    {0, 24, 0x8f67643549dc10c4, "Parts"},
    {24, 24, 0x2aa42264104109aa, "Given"},
    {48, 48, 0xca98ba64410b2411, "Out"},
};
static const __site __sites_0[] = {
    {__site_kind::__local_accessor, 0, 0, 0, 0},
    {__site_kind::__accessor, 48, 0, 0, 0},
};

static const __kernel __kernels[] = {
    {"sycl_Weigh_8fd82e1a9239b30eb5d9117f",
     "Weigh", "kernels.cpp", 19,
     __launch_kind::__nd_range, 1, 96, 8, 0,
     __params_0, 9, __captures_0, 3, __sites_0, 2,
     {0, 0, 0}, 0, 0x0},
};
[[maybe_unused]] static __module __table = {
    1, 1, __kernels, &__scythe_images, nullptr, 0, nullptr};

// Before any static constructor, and after any static destructor.
__attribute__((__constructor__(101))) static void __register_kernels() {
  __scythe::__this_module = &__table;
  __scythe_register_module(&__table);
}
__attribute__((__destructor__(101))) static void __unregister_kernels() {
  __scythe_unregister_module(&__table);
}

} // namespace __scythe_integration

#endif // __SCYTHE_INTEGRATION_HEADER
