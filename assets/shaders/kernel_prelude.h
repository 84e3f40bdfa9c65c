/* Read before every OpenCL kernel that is linked with libclc.
 *
 * libclc adds an offset to the global id, which it reads from beyond the kernel's arguments.
 * Launches here have no offset, so these versions leave the arguments as all that a kernel reads. */
static inline size_t systole_global_id(uint axis) {
    return get_group_id(axis) * get_local_size(axis) + get_local_id(axis);
}

static inline size_t systole_global_offset(uint axis) {
    return 0;
}

#define get_global_id systole_global_id
#define get_global_offset systole_global_offset
