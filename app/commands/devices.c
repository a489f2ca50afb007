#include "commands/commands.h"
#include "compute/compute.h"
#include "input/limits.h"
#include "report/json.h"
#include "report/prose.h"
#include "status.h"

#include <stdio.h>

typedef struct device_facts {
    compute_traits traits;
    const char *type;
    char platform[256], version[256];
} device_facts;

static device_facts facts_of(cl_device_id device) {
    device_facts facts = {.traits = compute_traits_of(device)};
    cl_platform_id platform = NULL;
    cl_device_type type = 0;
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof facts.version, facts.version, NULL);
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof facts.platform, facts.platform, NULL);
    facts.type = type & CL_DEVICE_TYPE_GPU ? "gpu" : type & CL_DEVICE_TYPE_CPU ? "cpu" : "other";
    return facts;
}

static void print_device(size_t index, const device_facts *facts, bool is_default) {
    const compute_traits *traits = &facts->traits;
    printf("%c %zu  %s%s\n", is_default ? '*' : ' ', index, traits->name,
           is_default ? " (default)" : "");
    printf("     %s, %zu compute units, %s of memory, at most %s in one buffer\n", facts->type,
           traits->units, bytes_figure(traits->global_bytes).text,
           bytes_figure(traits->max_buffer_bytes).text);
    printf("     %s, driver %s, %s\n", facts->platform, traits->driver, facts->version);
}

static json_t *device_json(size_t index, const device_facts *facts, bool is_default) {
    json_t *j = json_object();
    json_put(&j, "index", json_of_count(index));
    json_put(&j, "name", json_of_text(facts->traits.name));
    json_put(&j, "type", json_of_text(facts->type));
    json_put(&j, "default", json_boolean(is_default));
    json_put(&j, "platform", json_of_text(facts->platform));
    json_put(&j, "driver", json_of_text(facts->traits.driver));
    json_put(&j, "opencl", json_of_text(facts->version));
    json_put(&j, "compute_units", json_of_count(facts->traits.units));
    json_put(&j, "memory_bytes", json_of_count(facts->traits.global_bytes));
    json_put(&j, "max_buffer_bytes", json_of_count(facts->traits.max_buffer_bytes));
    return j;
}

shoal_status command_devices(const options *opts, shoal_error *error) {
    cl_device_id devices[MAX_DEVICES], chosen;
    TRY(shoal_device_find(opts->device, &chosen, error));
    const size_t count = shoal_device_list(devices, MAX_DEVICES);
    json_t *list = opts->json ? json_array() : NULL;
    for (size_t i = 0; i < count; i++) {
        const device_facts facts = facts_of(devices[i]);
        if (opts->json) {
            json_put(&list, NULL, device_json(i, &facts, devices[i] == chosen));
        } else {
            print_device(i, &facts, devices[i] == chosen);
        }
    }
    return opts->json ? json_print(json_pack("{so}", "devices", list), error) : SHOAL_OK;
}
