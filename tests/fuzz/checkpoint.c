// An input is a checkpoint. Its checksum is made right, or no change would get past it.
#include "fuzz.h"
#include "observers/files/block_file.h"

#include <shoal/files.h>
#include <unistd.h>

static char path[] = "/tmp/shoal-fuzz-XXXXXX";

static void remove_file(void) {
    remove(path);
}

static void write_file(const uint8_t *data, size_t size) {
    static bool made;
    require(made || (close(mkstemp(path)) == 0 && atexit(remove_file) == 0), path);
    made = true;
    const size_t body = size < 4 ? size : size - 4;
    const uint32_t checksum = checksum_of(0, data, body);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(data, 1, body, file) == body, path);
    for (size_t i = 0; i < size - body; i++) {
        putc((int)(checksum >> 8 * i & 0xFF), file);
    }
    require(fclose(file) == 0, path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    write_file(data, size);
    shoal_checkpoint *checkpoint = NULL;
    shoal_error error = {""};
    if (is_accepted(shoal_checkpoint_open(path, &checkpoint, &error), &error)) {
        require(strlen(shoal_checkpoint_note(checkpoint)) < size &&
                    strlen(shoal_scene_name(shoal_checkpoint_scene(checkpoint))) < size,
                "its texts end");
    }
    shoal_checkpoint_close(checkpoint);
    return 0;
}
