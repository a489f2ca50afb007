shoal_test(tables LIBRARIES shoal_running)
shoal_test(numbers LIBRARIES shoal_running)
shoal_test(table_columns LIBRARIES shoal_running)
shoal_quick(tables numbers table_columns)
