shoal_test(mesh_files SOURCES samples.c LIBRARIES shoal_running)
shoal_test(mesh_geometry SOURCES samples.c LIBRARIES shoal_running)
shoal_test(public_meshes SOURCES samples.c LIBRARIES shoal_running)
shoal_quick(mesh_files mesh_geometry public_meshes)
