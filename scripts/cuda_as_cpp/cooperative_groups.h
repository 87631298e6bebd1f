/* See device.h. */
#pragma GCC system_header
namespace cooperative_groups {
struct grid_group {
    void sync() const;
};
grid_group this_grid();
} // namespace cooperative_groups
