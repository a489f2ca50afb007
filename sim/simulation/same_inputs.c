// Each rank reads the inputs for itself. One that has found an older copy on its node would go on
// with other solids or other particles than the rest.
#include "observers/files/block_file.h"
#include "scene/store.h"
#include "simulation/simulation.h"

shoal_status check_same_input(const shoal_ranks *ranks, uint32_t checksum, const char *what,
                              shoal_error *error) {
    return ranks_reduce_one(ranks, checksum, RANKS_MIN) ==
                   ranks_reduce_one(ranks, checksum, RANKS_MAX)
               ? SHOAL_OK
               : FAIL(error, SHOAL_BAD_INPUT,
                      "the ranks have read different versions of %s. Use a file system that all "
                      "nodes see under the same path",
                      what);
}

static void add_to_checksum(void *checksum, const void *bytes, size_t size) {
    *(uint32_t *)checksum = checksum_of(*(uint32_t *)checksum, bytes, size);
}

shoal_status check_same_scene(const shoal_ranks *ranks, const shoal_scene *scene, const text *rule,
                              shoal_error *error) {
    uint32_t checksum = checksum_of(0, rule->data, rule->length);
    TRY(ranks ? scene_pack(scene, NULL, (byte_sink){add_to_checksum, &checksum}, error) : SHOAL_OK);
    return check_same_input(ranks, checksum, "the scene, its files or the rule", error);
}
