"""From a plan to a folder that is fit to publish: releases, margins and the public page."""
