"""From a plan to a folder that is fit to publish: releases, their checks and ledger, and the public page."""
