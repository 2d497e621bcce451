"""Small skills that use only the plugin interface."""
